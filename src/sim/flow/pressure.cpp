#include "sim/flow/pressure.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

Point lattice_place(Point corner) {
    return {corner.x / block_size, corner.y / block_size};
}

int far_unknown(const Network& network, const Link& link) {
    return link.is_submerged ? network.unknowns[link.second] : network.pockets[link.air].unknown;
}

}  // namespace

int PressureSolver::unknown_of(Pocket& pocket) {
    if (!pocket.is_open && pocket.unknown == none) {
        pocket.unknown = multigrid_.system().add_unknown(lattice_place(pocket.box.corner()), pocket.softness);
        residuals_.push_back(pocket.softness * pocket.pressure);
    }
    return pocket.unknown;
}

void PressureSolver::assemble(Network& network) {
    TiedSystem& system = multigrid_.system();
    system.clear();
    residuals_.clear();
    pools_.clear();
    network.unknowns.assign(network.nodes.size(), none);

    for (const Node& node : network.nodes) {
        if (!node.is_full) continue;
        const Pool& pool = network.pools[node.pool];
        pools_.push_back(node.pool);
        network.unknowns[network.index_of(node)] =
            system.add_unknown(lattice_place(node.corner), pool.meets_sky ? 0 : compliance);
        const float shrinking = pool.meets_sky || pool.touches_body ? hole_closing * node.holes : 0;
        // Between pistons, liquid has no surface to show that the solves' small errors have added up.
        const float swelling = pool.touches_body && !pool.meets_sky
                                   ? crowd_easing * std::min(node.crowding, float{block_area})
                                   : 0;
        residuals_.push_back(swelling - shrinking);
    }
    for (const Link& link : network.links) {
        if (!link.has_pressure) continue;
        const int own = network.unknowns[link.first];
        const int other =
            link.is_submerged ? network.unknowns[link.second] : unknown_of(network.pockets[link.air]);
        const float outflow = link.aperture * link.after();
        const float weight = link.aperture * link.lightness * link.kept;
        residuals_[own] -= outflow;
        if (other == none) {
            system.anchors[own] += weight;
            continue;
        }
        residuals_[other] += outflow;
        system.tie(own, other, weight);
        // Twins feel the mean of their two pressures, or a gradient along the side would drive a flow across
        // it.
        if (link.has_twin) system.tie(other, network.unknowns[(&link)[1].second], -weight / 2);
    }
}

void PressureSolver::couple(Network& network, std::span<Hull> hulls) {
    hulls_ = hulls;
    for (Hull& hull : hulls) {
        for (const AirId air : hull.cracks)
            if (const Pocket& crack = network.pockets[air]; crack.unknown != none)
                residuals_[crack.unknown] -= crack_closing * static_cast<float>(crack.volume);
        const Twist motion = hull.motion + hull.response_to(hull.force);
        for (Hull::Patch& patch : hull.patches) {
            Pocket& pocket = network.pockets[patch.pocket];
            patch.unknown = network.is_full(patch.node) ? network.unknowns[patch.node]
                            : pocket.chamber            ? unknown_of(pocket)
                                                        : pocket.unknown;
            if (patch.unknown != none) residuals_[patch.unknown] -= dot(patch.area, motion);
        }
    }
    stand_ins_.clear();
    const auto gives_way = [](const Hull& hull) { return hull.inverse_mass > 0; };
    if (std::ranges::count_if(hulls, gives_way) < fewest_stand_ins) return;
    for (const Hull& hull : hulls)
        for (const Side axis : {right, down})
            if (gives_way(hull)) stand_in_for(hull, axis);
}

/// Each body that the multigrid lacks costs the solve an iteration or more. So it gets ties between the body's
/// opposite faces, which give way as the body does if the pressure on each is even.
void PressureSolver::stand_in_for(const Hull& hull, Side axis) {
    struct Share {
        int unknown;
        float area;
    };
    std::array<std::vector<Share>, 2> faces;
    std::array<float, 2> areas{};
    for (const Hull::Patch& patch : hull.patches) {
        const float area = along(axis, patch.area.linear);
        if (patch.unknown == none || area == 0) continue;
        faces[area > 0 ? 1 : 0].push_back({patch.unknown, std::abs(area)});
        areas[area > 0 ? 1 : 0] += std::abs(area);
    }
    const int wetter = areas[1] > areas[0] ? 1 : 0;
    std::vector<Share>& opposite = faces[1 - wetter];
    opposite.insert(opposite.begin(), {none, areas[wetter] - areas[1 - wetter]});
    TiedSystem& system = multigrid_.system();
    auto other = opposite.begin();
    for (Share& own : faces[wetter]) {
        while (own.area > 0 && other != opposite.end()) {
            const float shared = std::min(own.area, other->area);
            const float weight = hull.inverse_mass * areas[wetter] * shared;
            if (other->unknown == none)
                system.anchors[own.unknown] += weight;
            else if (other->unknown != own.unknown)
                system.tie(own.unknown, other->unknown, weight);
            stand_ins_.push_back({own.unknown, other->unknown, weight});
            own.area -= shared;
            if ((other->area -= shared) <= 0) ++other;
        }
    }
}

void PressureSolver::multiply(std::span<const float> x, std::span<float> product) const {
    multigrid_.multiply(x, product);
    for (const auto [first, second, weight] : stand_ins_) {
        const float flow = weight * (x[first] - (second != none ? x[second] : 0));
        product[first] -= flow;
        if (second != none) product[second] += flow;
    }
    for (const Hull& hull : hulls_) {
        if (hull.inverse_mass == 0) continue;
        Twist force;
        for (const Hull::Patch& patch : hull.patches)
            if (patch.unknown != none) force = force + patch.area * x[patch.unknown];
        const Twist motion = hull.response_to(force);
        for (const Hull::Patch& patch : hull.patches)
            if (patch.unknown != none) product[patch.unknown] += dot(patch.area, motion);
    }
}

/// The weight of what is straight above, which is all that a level pool needs. It is scaled to fit each pool,
/// and so comes to nothing in free fall.
void PressureSolver::guess(const Network& network) {
    pressures_.assign(residuals_.size(), 0);
    for (const Link& link : network.links) {
        if (!link.has_pressure || !is_vertical(link.side)) continue;
        float& own = pressures_[network.unknowns[link.first]];
        const float weight = link.acceleration / link.lightness;
        if (link.side == up) own = (link.is_submerged ? pressures_[network.unknowns[link.second]] : 0) - weight;
        if (link.side == down && link.is_submerged) pressures_[network.unknowns[link.second]] = own + weight;
    }
    multiply(pressures_, scratch_);
    std::vector<std::array<double, 2>> fits(network.pools.size());
    for (std::size_t unknown = 0; unknown < pools_.size(); ++unknown) {
        fits[pools_[unknown]][0] += pressures_[unknown] * residuals_[unknown];
        fits[pools_[unknown]][1] += pressures_[unknown] * scratch_[unknown];
    }
    for (std::size_t unknown = 0; unknown < pools_.size(); ++unknown) {
        const auto [wanted, given] = fits[pools_[unknown]];
        pressures_[unknown] *= given > 0 ? static_cast<float>(std::clamp(wanted / given, 0.0, 1.0)) : 0;
    }
    for (const Pocket& pocket : network.pockets)
        if (pocket.unknown != none) pressures_[pocket.unknown] = pocket.pressure;
    multiply(pressures_, scratch_);
    std::ranges::transform(residuals_, scratch_, residuals_.begin(), std::minus());
}

void PressureSolver::iterate(const Network& network) {
    int blocks = 1;
    for (const Pool& pool : network.pools) blocks += pool.full_blocks;
    // The product of a residual and its correction is twice the kinetic energy of the error.
    iteration_.improve(
        pressures_, residuals_, multigrid_,
        [&](std::span<const float> x, std::span<float> product) { multiply(x, product); },
        2.0 * block_area * tolerance * tolerance * blocks, most_iterations);
}

std::span<const float> PressureSolver::solve(Network& network, std::span<Hull> hulls) {
    assemble(network);
    couple(network, hulls);
    if (residuals_.empty()) return {};
    scratch_.resize(residuals_.size());
    multigrid_.prepare();
    guess(network);
    iterate(network);
    // Rounding can wreck a solve that is all but singular. The liquid then has a tick with no pressure.
    if (!std::isfinite(inner_product(pressures_, pressures_))) std::ranges::fill(pressures_, 0.0F);
    return pressures_;
}

void apply_pressures(Network& network, std::span<const float> pressures, Workers& workers) {
    network.for_each_tract(workers, [&](const Tract& tract, std::size_t) {
        for (Link& link : network.links_of(tract)) {
            if (!link.has_pressure) continue;
            const int other = far_unknown(network, link);
            link.acceleration += link.lightness * (pressures[network.unknowns[link.first]] -
                                                   (other != none ? pressures[other] : 0));
        }
        for (Link& link : network.links_of(tract))
            if (link.has_twin)
                link.acceleration = (&link)[1].acceleration = (link.acceleration + (&link)[1].acceleration) / 2;
    });
}

}  // namespace scree::flow

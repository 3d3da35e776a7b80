#include "sim/flow/pressure.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

/// In a fixed order, but in separate sums that the compiler can keep in a vector.
double inner_product(std::span<const float> a, std::span<const float> b) {
    constexpr std::size_t lanes = 8;
    std::array<float, lanes> sums{};
    std::size_t i = 0;
    for (; i + lanes <= a.size(); i += lanes)
        for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
    double total = 0;
    for (; i < a.size(); ++i) total += a[i] * b[i];
    for (const float sum : sums) total += sum;
    return total;
}

Point lattice_place(Point corner) {
    return {corner.x / block_size, corner.y / block_size};
}

}  // namespace

int PressureSolver::unknown_of_air(AirId air, Point corner) {
    int& unknown = pocket_unknowns_[air];
    if (air != sky && unknown == none) {
        unknown = system_.add_unknown(lattice_place(corner), compliance);
        residuals_.push_back(0);
    }
    return unknown;
}

int PressureSolver::far_unknown(const Network& network, const Link& link) const {
    return link.is_submerged ? network.nodes[link.second].unknown : pocket_unknowns_[link.air];
}

void PressureSolver::assemble(Network& network) {
    system_ = {};
    system_.ties.reserve(network.links.size());
    residuals_.clear();
    pocket_unknowns_.assign(network.pockets.size(), none);
    for (Node& node : network.nodes) {
        if (!node.is_full) continue;
        const Pool& pool = network.pools[node.pool];
        node.unknown = system_.add_unknown(lattice_place(node.corner), pool.meets_sky ? 0 : compliance);
        residuals_.push_back(pool.meets_sky || pool.touches_body ? -hole_closing * node.holes : 0);
    }
    for (const Link& link : network.links) {
        const Node& node = network.nodes[link.first];
        if (!node.is_full) continue;
        const int other =
            link.is_submerged ? network.nodes[link.second].unknown : unknown_of_air(link.air, node.corner);
        const float outflow = link.aperture * link.after();
        const float weight = link.aperture * link.lightness * link.kept;
        residuals_[node.unknown] -= outflow;
        if (other == none) {
            system_.anchors[node.unknown] += weight;
            continue;
        }
        residuals_[other] += outflow;
        system_.ties.push_back({node.unknown, other, weight});
        // Twins feel the mean of their two pressures, or a gradient along the side would drive a flow across
        // it.
        if (link.has_twin)
            system_.ties.push_back({other, network.nodes[(&link)[1].second].unknown, -weight / 2});
    }
}

void PressureSolver::couple(const Network& network, std::span<Hull> hulls) {
    hulls_ = hulls;
    for (Hull& hull : hulls) {
        for (const AirId air : hull.cracks)
            if (pocket_unknowns_[air] != none)
                residuals_[pocket_unknowns_[air]] -=
                    crack_closing * static_cast<float>(network.pockets[air].cells);
        const Twist motion = hull.motion + hull.response_to(hull.force);
        for (Hull::Patch& patch : hull.patches) {
            patch.unknown = network.is_full(patch.node) ? network.nodes[patch.node].unknown
                                                        : pocket_unknowns_[patch.pocket];
            if (patch.unknown != none) residuals_[patch.unknown] -= dot(patch.area, motion);
        }
    }
}

void PressureSolver::multiply(std::span<const float> x, std::span<float> product) const {
    multigrid_.multiply(x, product);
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
        float& own = pressures_[network.nodes[link.first].unknown];
        const float weight = link.acceleration / link.lightness;
        if (link.side == up)
            own = (link.is_submerged ? pressures_[network.nodes[link.second].unknown] : 0) - weight;
        if (link.side == down && link.is_submerged)
            pressures_[network.nodes[link.second].unknown] = own + weight;
    }
    multiply(pressures_, scratch_);
    std::vector<std::array<double, 2>> fits(network.pools.size());
    for (const Node& node : network.nodes) {
        if (!node.is_full) continue;
        fits[node.pool][0] += pressures_[node.unknown] * residuals_[node.unknown];
        fits[node.pool][1] += pressures_[node.unknown] * scratch_[node.unknown];
    }
    for (const Node& node : network.nodes)
        if (const auto [wanted, given] = fits[node.pool]; node.is_full)
            pressures_[node.unknown] *=
                given > 0 ? static_cast<float>(std::clamp(wanted / given, 0.0, 1.0)) : 0;
    multiply(pressures_, scratch_);
    std::ranges::transform(residuals_, scratch_, residuals_.begin(), std::minus());
}

/// Conjugate gradients.
void PressureSolver::iterate(int blocks) {
    const std::size_t count = residuals_.size();
    // The product of a residual and its correction is twice the kinetic energy of the error.
    const double enough = 2.0 * block_area * tolerance * tolerance * blocks;
    direction_.assign(count, 0);
    double last_error = 0;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        multigrid_.approximate(residuals_, scratch_);
        const double error = inner_product(residuals_, scratch_);
        if (!(error > 0)) return;
        const float carried = iteration == 0 ? 0 : static_cast<float>(error / last_error);
        last_error = error;
        for (std::size_t i = 0; i < count; ++i) direction_[i] = scratch_[i] + carried * direction_[i];
        multiply(direction_, scratch_);
        const double stiffness = inner_product(direction_, scratch_);
        if (!(stiffness > 0)) return;
        const auto stride = static_cast<float>(error / stiffness);
        for (std::size_t i = 0; i < count; ++i) {
            pressures_[i] += stride * direction_[i];
            residuals_[i] -= stride * scratch_[i];
        }
        if (error < enough) return;
    }
}

std::span<const float> PressureSolver::solve(Network& network, std::span<Hull> hulls) {
    assemble(network);
    couple(network, hulls);
    scratch_.resize(residuals_.size());
    multigrid_.prepare(system_);
    guess(network);
    int blocks = 0;
    for (const Pool& pool : network.pools) blocks += pool.full_blocks;
    iterate(blocks);
    // Rounding can wreck a solve that is all but singular. The liquid then has a tick with no pressure.
    if (!std::isfinite(inner_product(pressures_, pressures_))) std::ranges::fill(pressures_, 0.0F);
    for (Link& link : network.links) {
        if (!link.has_pressure) continue;
        const int other = far_unknown(network, link);
        link.acceleration += link.lightness * (pressures_[network.nodes[link.first].unknown] -
                                               (other != none ? pressures_[other] : 0));
    }
    for (Link& link : network.links)
        if (link.has_twin)
            link.acceleration = (&link)[1].acceleration = (link.acceleration + (&link)[1].acceleration) / 2;
    return pressures_;
}

}  // namespace scree::flow

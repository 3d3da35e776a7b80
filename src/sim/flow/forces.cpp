#include "sim/flow/network.hpp"
#include "sim/flow/tuning.hpp"

namespace scree::flow {

namespace {

constexpr float most_in_a_sweep = 0.2F;
constexpr float most_diffused = most_in_a_sweep * most_viscous_sweeps * block_area;

/// Diffuses the nodes' velocities.
class Diffusion {
public:
    Diffusion(Network& network, Workers& workers)
        : network_(network), workers_(workers), parts_(network.nodes.size()), ties_(network.tracts.size() + 1) {
        network.for_each_node(workers, [&](const Node& node, int index) {
            parts_[index] = {node.velocity, node.volume_of(node.wet),
                             std::min(node.viscosity, most_diffused) / block_area};
        });
        network.for_each_tract(workers, [&](const Tract& tract, std::size_t index) {
            for (const Link& link : network.links_of(tract))
                if (tract.has(link.second)) tie(link, ties_[index]);
        });
        network.for_each_outward_link([&](const Link& link) { tie(link, ties_.back()); });
    }

    /// Returns what each has gained.
    std::vector<Vec2> run() {
        float greatest = 0;
        for (const Ties& ties : ties_) greatest = std::max(greatest, ties.greatest_rate);
        const float sweeps = std::ceil(greatest / most_in_a_sweep);
        for (int done = 0; done < static_cast<int>(sweeps); ++done) {
            network_.for_each_tract(workers_,
                                    [&](const Tract&, std::size_t index) { sweep(ties_[index].all, sweeps); });
            sweep(ties_.back().all, sweeps);
        }
        std::vector<Vec2> gains(parts_.size());
        network_.for_each_node(workers_, [&](const Node& node, int index) {
            gains[index] = parts_[index].velocity - node.velocity;
        });
        return gains;
    }

private:
    struct Part {
        Vec2 velocity;
        float mass;
        float rate;
    };
    struct Tie {
        int first;
        int second;
        float rate;
    };
    struct Ties {
        std::vector<Tie> all;
        float greatest_rate = 0;
    };

    void tie(const Link& link, Ties& ties) const {
        const float rate = std::min(parts_[link.first].rate, parts_[link.second].rate);
        if (rate > 0) ties.all.push_back({link.first, link.second, rate});
        ties.greatest_rate = std::max(ties.greatest_rate, rate);
    }

    void sweep(std::vector<Tie>& ties, float sweeps) {
        for (const Tie& tie : ties) {
            Part& first = parts_[tie.first];
            Part& second = parts_[tie.second];
            const Vec2 momentum = (first.velocity - second.velocity) *
                                  (tie.rate / sweeps * std::min({first.mass, second.mass, float{block_area}}));
            first.velocity = first.velocity - momentum * (1 / first.mass);
            second.velocity = second.velocity + momentum * (1 / second.mass);
        }
        // Or the side that goes first would show.
        std::ranges::reverse(ties);
    }

    Network& network_;
    Workers& workers_;
    std::vector<Part> parts_;
    std::vector<Ties> ties_;  ///< within each tract, and last between them
};

/// A body's drag is worked out on its side.
float drag_of_walls(const Node& node) {
    const auto faces =
        static_cast<float>(node.walls[up] + node.walls[left] + node.walls[right] + node.walls[down]);
    if (faces == 0 || node.touches_body) return 0;
    const float thickness = node.volume_of(node.wet) / faces;
    const float friction = node.is_box ? wall_friction : friction_of_steps;
    return (friction * length(node.velocity) + 2 * (least_viscosity + node.viscosity) / thickness) / thickness;
}

float velocity_through(const Link& link, const Node& first, const Node* second) {
    const Side back = opposite(link.side);
    float momentum = first.momentum[link.side];
    float atoms = first.atoms[link.side] * first.openness(link.side, link.aperture);
    if (second != nullptr) {
        momentum += second->momentum[back];
        atoms += second->atoms[back] * second->openness(back, link.aperture);
    }
    return sign_of(link.side) * (atoms > 0 ? momentum / atoms : along(link.side, first.velocity));
}

float distance_between(const Link& link, const Node& first, const Node* second) {
    return second == nullptr ? block_size
                             : std::max(1.0F, std::abs(along(link.side, second->centroid - first.centroid)));
}

struct Reach {
    float length;
    float drop;
};

/// Twins lead to the middle of both of their nodes.
Reach reach_of_neighbor(const Link& link, const Node& first, const Node& second) {
    return {distance_between(link, first, &second),
            first.is_wide && !is_vertical(link.side) ? 0 : second.centroid.y - first.centroid.y};
}

/// From a full node's middle to where the air's pressure holds. Under a level surface the drop is to that very
/// level, whatever the shapes of the nodes, so still liquid is in exact balance.
Reach reach_of_surface(const Link& link, const Node& full, const Node* other) {
    if (link.side == up) {
        const float drop = full.level - (other != nullptr ? other->bottom - other->level : 0) - full.centroid.y;
        const float height = std::max(nearest_surface, -drop);
        // Falling liquid needs all of its gravity more than it needs that balance.
        const bool falls = !full.is_supported || full.velocity.y > slowest_plunge;
        return {height, falls ? -height : drop};
    }
    if (link.side != down && other != nullptr && other->is_supported && !full.is_covered)
        return {distance_between(link, full, other), other->level - full.centroid.y};
    const float beyond = other != nullptr ? other->fill * along(link.side, other->extent) : 0;
    const float length = std::max(nearest_surface, (full.fill - 0.5F) * along(link.side, full.extent) + beyond);

    return {length, link.side == down ? length : full.is_supported ? link.height - full.centroid.y : 0};
}

/// Liquid too thin to have a pressure falls freely, or runs down the slope of its own surface.
float acceleration_of_film(const Link& link, const Node& first, const Node* second) {
    if (is_vertical(link.side)) return sign_of(link.side) * gravity;
    const auto level_of = [&](const Node* node) {
        return node != nullptr && node->is_supported ? node->level : link.height + link.aperture / 2;
    };
    return gravity * std::clamp((level_of(second) - level_of(&first)) / distance_between(link, first, second),
                                -1.0F, 1.0F);
}

void apply_to(Link& link, const Node& first, const Node* second) {
    link.before = velocity_through(link, first, second);
    link.kept = 1 / (1 + (second != nullptr ? (first.drag + second->drag) / 2 : first.drag));
    if (!first.is_full) {
        link.acceleration = acceleration_of_film(link, first, second);
        return;
    }
    const bool is_submerged = link.is_submerged;
    const Reach reach =
        is_submerged ? reach_of_neighbor(link, first, *second) : reach_of_surface(link, first, second);
    link.length = reach.length;
    link.acceleration = gravity * reach.drop / reach.length;
    link.lightness =
        1 / (reach.length * (is_submerged ? (first.density + second->density) / 2 : first.density));
}

}  // namespace

void apply_forces(Network& network, Workers& workers) {
    network.for_each_node(workers, [&](Node& node, int) {
        node.is_supported = node.is_supported && network.pools[node.pool].touches_wall;
        node.drag = drag_of_walls(node);
        if (node.is_supported)
            node.drag += std::max(0.0F, node.viscosity - most_diffused) / (viscous_reach * viscous_reach);
    });
    const std::vector<Vec2> gains = std::ranges::any_of(network.pools, &Pool::is_thick)
                                        ? Diffusion(network, workers).run()
                                        : std::vector<Vec2>();
    network.for_each_link(workers, [&](Link& link) {
        apply_to(link, network.nodes[link.first], link.second != none ? &network.nodes[link.second] : nullptr);
        if (gains.empty()) return;
        const Vec2 gain = (gains[link.first] + gains[link.second != none ? link.second : link.first]) * 0.5F;
        link.acceleration += sign_of(link.side) * along(link.side, gain);
    });
}

}  // namespace scree::flow

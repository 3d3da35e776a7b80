#pragma once

// The rigid-body-spring model of a structure (Kawai 1978).
//
// Each connected piece of a block is a rigid *element*, which can move by (x, y) and turn by an angle. Two
// elements that touch are joined along their *interface* by springs that resist opening, sliding and turning:
//
//     energy = k (L opening² + G L sliding² + I turning²) / 2        k = 1 / (the distance between the two)
//
// L is the interface's length, I is its second moment, and G is the shear modulus. The displacements that
// minimize this energy less the work of the loads are the solution of one sparse linear system.
//
// Lengths are in cells, forces in weights of an atom of water, and so stresses in cells of water.

#include <span>
#include <unordered_map>
#include <vector>

#include "scree/world/materials/material_table.hpp"
#include "stress/section.hpp"

namespace scree::stress {

/// What a cell belongs to, if not to an element with that index.
namespace label {
inline constexpr int none = -1;
inline constexpr int fixed = -2;
inline constexpr int bed = -3;
}  // namespace label

/// A block, with the element of each of its cells.
struct LabelledBlock : Block {
    explicit LabelledBlock(const Block& block) : Block(block) { labels.fill(label::none); }

    std::array<int, stress_block::area> labels;
    Mask assigned = 0;  ///< the solid cells that have a label
};

struct Element {
    Point block;
    Mask cells = 0;
    const LabelledBlock* contents = nullptr;
    int island = 0;
    Vector2 centroid;
    /// The loads on each of the block's columns and then on each of its rows, about `origin()`. After the solve
    /// they include the forces of the interfaces.
    std::array<std::array<Wrench, block_size>, 2> line_loads{};

    Point corner() const { return block * block_size; }
    /// The point whose displacement is the element's.
    Vector2 origin() const { return Vector2::of(corner()) + Vector2{block_size / 2.0, block_size / 2.0}; }
    /// Adds a load that acts on one cell, and is given about `point`.
    void add_load(Point cell, Vector2 point, const Wrench& load) {
        const Wrench about_origin = load.moved(point, origin());
        line_loads[0][cell.x & (block_size - 1)] += about_origin;
        line_loads[1][cell.y & (block_size - 1)] += about_origin;
    }
    Wrench total_load() const {
        Wrench total;
        for (const Wrench& column : line_loads[0]) total += column;
        return total;
    }
};

struct Interface {
    Section section;
    int low = label::fixed;  ///< an element's index, or a label
    int high = label::fixed;
    double stiffness = 0;
    Traction traction;  ///< after the solve
};

/// Elements that are joined other than through fixed matter. They are numbered outward from the first.
struct Island {
    int first = 0;
    int end = 0;
    bool is_fixed = false;    ///< It touches fixed matter.
    bool is_bedded = false;   ///< It stands on grains.
    bool is_cut_off = false;  ///< It goes on beyond the window.

    bool is_held() const { return is_fixed || is_bedded; }
};

class Model {
public:
    Model(Solids& solids, const MaterialTable& materials) : solids_(solids), materials_(materials) {}

    /// Adds the islands that have cells in a block, with the loads on their faces. Each gets up to `window`
    /// elements, those nearest to the block.
    void add_islands_in(Point block, int window);
    /// Takes all of a block's solids to be fixed. It must come before the islands beside the block are added.
    void fix_block(Point block);

    /// Adds to each cell its mass times `field(middle of the cell)`, which is in gravities.
    void add_body_force(auto field) {
        for (Element& element : elements_)
            for_each_bit(element.cells, [&](int index) {
                const Point cell = stress_block::place_of(element.block, index);
                element.add_load(cell, middle_of(cell),
                                 {field(middle_of(cell)) * mass_of(element.contents->materials[index])});
            });
    }
    /// Spreads a load over the cells near its point. It is dropped if there are none.
    void add_point_load(Vector2 point, const Wrench& load);
    /// Inertia relief, for a body: adds the inertial forces of the acceleration that the loads so far would
    /// give it, which balance them. `spin` adds the centrifugal force, and is in radians a tick.
    void balance_by_inertia(float spin);

    /// Finds the traction on each interface.
    void solve();

    const MaterialTable& materials() const { return materials_; }
    std::span<const Element> elements() const { return elements_; }
    std::span<const Interface> interfaces() const { return interfaces_; }
    std::span<const Island> islands() const { return islands_; }
    /// The blocks at which islands were cut off.
    std::span<const Point> frontier() const { return frontier_; }
    int blocks_read() const { return static_cast<int>(blocks_.size()); }
    /// Returns null for a block that the model has had no need of.
    const LabelledBlock* find_block(Point block) const;
    int label_at(Point cell) const;

private:
    static int key_of(Point block) { return block.y * (1 << 15) + block.x; }
    double mass_of(MaterialId id) const { return id == empty_id ? 0 : materials_[id].density / 1000; }
    LabelledBlock& block_at(Point block);
    int claim_piece(Point cell, LabelledBlock& block, int window);
    void join_side(int element, Point way, int window);
    void join_corners(int element, Point way, int window);
    void add_interfaces(int element, Point way, Mask cells, int other);
    double stiffness_of(const Interface& joint) const;
    void spread_traction(const Interface& joint);

    Solids& solids_;
    const MaterialTable& materials_;
    std::unordered_map<int, LabelledBlock> blocks_;
    std::vector<Element> elements_;
    std::vector<Interface> interfaces_;
    std::vector<Island> islands_;
    std::vector<Point> frontier_;
};

}  // namespace scree::stress

// How a model divides solids into elements and interfaces, and takes on their loads.
#include <bit>

#include "stress/model.hpp"
#include "stress/tuning.hpp"

namespace scree::stress {

using stress_block::bit_of;
using stress_block::containing;
using stress_block::place_of;

LabelledBlock& Model::block_at(Point block) {
    const auto found = blocks_.find(key_of(block));
    return (found != blocks_.end() ? found : blocks_.emplace(key_of(block), solids_.read(block)).first)->second;
}

const LabelledBlock* Model::find_block(Point block) const {
    const auto found = blocks_.find(key_of(block));
    return found != blocks_.end() ? &found->second : nullptr;
}

int Model::label_at(Point cell) const {
    const LabelledBlock* block = find_block(containing(cell));
    if (block == nullptr) return label::none;
    return has_bit(block->fixed, bit_of(cell)) ? label::fixed : block->labels[bit_of(cell)];
}

void Model::fix_block(Point block) {
    LabelledBlock& contents = block_at(block);
    contents.fixed |= std::exchange(contents.solid, 0);
}

/// Makes an element of the piece of `block` that has `cell`, and returns its label. Beyond the window, the
/// piece is fixed instead.
int Model::claim_piece(Point cell, LabelledBlock& block, int window) {
    const Mask piece = piece_around(bit(bit_of(cell)), block.solid);
    Island& island = islands_.back();
    if (island.end - island.first >= window) {
        block.fixed |= piece;
        block.solid &= ~piece;
        frontier_.push_back(containing(cell));
        island.is_cut_off = true;
        return label::fixed;
    }
    Element& element =
        elements_.emplace_back(Element{containing(cell), piece, &block, static_cast<int>(islands_.size()) - 1});
    for_each_bit(piece, [&](int index) {
        block.labels[index] = island.end;
        element.centroid = element.centroid + middle_of(place_of(element.block, index));
    });
    element.centroid = element.centroid * (1.0 / std::popcount(piece));
    block.assigned |= piece;
    return island.end++;
}

void Model::add_islands_in(Point block, int window) {
    for (LabelledBlock& contents = block_at(block); (contents.solid & ~contents.assigned) != 0;) {
        const int first = static_cast<int>(elements_.size());
        islands_.push_back({first, first});
        claim_piece(place_of(block, lowest_bit(contents.solid & ~contents.assigned)), contents, window);
        for (int element = first; element < islands_.back().end; ++element) {
            for (const Point way : four_neighbors) join_side(element, way, window);
            for (const Point way : {Point{-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
                join_corners(element, way, window);
        }
    }
}

/// Deals with the faces of an element that look one way. Each meets another element, fixed matter, a bed of
/// grains, or a fluid.
void Model::join_side(int element, Point way, int window) {
    const Point block = elements_[element].block;
    const Mask cells = elements_[element].cells;
    const LabelledBlock& own = *elements_[element].contents;
    LabelledBlock& next = block_at(block + way);

    for (Mask left = cells & with_neighbor_in(way, 0, next.solid); left != 0;) {
        const Point beyond = place_of(block, lowest_bit(left)) + way;
        const int other = has_bit(next.assigned, bit_of(beyond)) ? next.labels[bit_of(beyond)]
                                                                 : claim_piece(beyond, next, window);
        const Mask touching = with_neighbor_in(way, 0, other >= 0 ? elements_[other].cells : next.fixed);
        if (other > element) add_interfaces(element, way, cells & touching, other);
        left &= ~touching;
    }
    const Mask held = cells & with_neighbor_in(way, own.fixed, next.fixed);
    add_interfaces(element, way, held, label::fixed);

    Mask bedded = 0;
    for_each_bit(cells & ~held & ~with_neighbor_in(way, own.solid, next.solid), [&](int index) {
        const Point cell = place_of(block, index);
        if (way == below && solids_.is_bedded(cell))
            bedded |= bit(index);
        else if (const Vec2 force = solids_.force_on_face(cell, way); force != Vec2{})
            elements_[element].add_load(cell, middle_of(cell), {Vector2::of(force)});
    });
    add_interfaces(element, way, bedded, label::bed);
    islands_.back().is_fixed |= held != 0;
    islands_.back().is_bedded |= bedded != 0;
}

/// Joins an element to what it touches only by corners, in one diagonal direction. Such a contact keeps terrain
/// from falling, so it must also be able to break.
void Model::join_corners(int element, Point way, int window) {
    const Point block = elements_[element].block;
    const Point across{way.x, 0};
    const Point down{0, way.y};
    const auto matter_in = [&](Point offset) {
        const LabelledBlock& there = offset == here ? *elements_[element].contents : block_at(block + offset);
        return there.solid | there.fixed;
    };
    const Mask beside = with_neighbor_in(across, matter_in(here), matter_in(across));
    const Mask corners =
        elements_[element].cells & ~beside & ~with_neighbor_in(down, matter_in(here), matter_in(down));
    if (corners == 0) return;
    for_each_bit(
        corners & with_neighbor_in(down, beside, with_neighbor_in(across, matter_in(down), matter_in(way))),
        [&](int index) {
            const Point cell = place_of(block, index);
            int other = label_at(cell + way);
            if (other == label::none) other = claim_piece(cell + way, block_at(containing(cell + way)), window);
            if (other >= 0 && other <= element) return;
            const bool is_low = way.x > 0;
            Section section(false, is_low ? cell : cell + way, 1);
            section.skew = way.x * way.y;
            interfaces_.push_back({section, is_low ? element : other, is_low ? other : element});
            islands_.back().is_fixed |= other == label::fixed;
        });
}

/// Joins some cells of an element to what lies beyond them, with an interface for each row or column.
void Model::add_interfaces(int element, Point way, Mask cells, int other) {
    const bool is_horizontal = way.y != 0;
    const bool is_low = way.x + way.y > 0;
    for (Mask lines = is_horizontal ? cells : transposed(cells); lines != 0;) {
        const int line = lowest_bit(lines) / block_size;
        const Point first = elements_[element].corner() + (is_horizontal ? Point{0, line} : Point{line, 0});
        const Section section(is_horizontal, is_low ? first : first + way,
                              lines >> (line * block_size) & first_row);
        interfaces_.push_back({section, is_low ? element : other, is_low ? other : element});
        lines &= ~(first_row << (line * block_size));
    }
}

void Model::add_point_load(Vector2 point, const Wrench& load) {
    constexpr int radius = tuning::stress::bearing_radius;
    std::vector<std::pair<Point, int>> bearing;
    const Point center = cell_at({static_cast<float>(point.x), static_cast<float>(point.y)});
    const Rect area = Rect::sized(center, {1, 1}).grown(radius);
    blocks_of(area).for_each([&](Point position) {
        const LabelledBlock* block = find_block(position);
        if (block == nullptr) return;
        area.clipped_to(Rect::sized(position * block_size, {block_size, block_size})).for_each([&](Point cell) {
            if (const int element = block->labels[bit_of(cell)]; element >= 0)
                bearing.emplace_back(cell, element);
        });
    });
    for (const auto& [cell, element] : bearing) {
        const double share = 1.0 / static_cast<double>(bearing.size());
        elements_[element].add_load(cell, middle_of(cell), {load.force * share, load.moment * share});
    }
}

void Model::balance_by_inertia(float spin) {
    double mass = 0;
    Vector2 first_moment;
    double second_moment = 0;
    Wrench loads;
    for (const Element& element : elements_) {
        loads += element.total_load().moved(element.origin(), {});
        for_each_bit(element.cells, [&](int index) {
            const Vector2 point = middle_of(place_of(element.block, index));
            const double own = mass_of(element.contents->materials[index]);
            mass += own;
            first_moment = first_moment + point * own;
            second_moment += dot(point, point) * own;
        });
    }
    if (mass == 0) return;
    const Vector2 center = first_moment * (1 / mass);
    const double inertia = std::max(second_moment - dot(center, center) * mass, mass / 6);
    const Vector2 acceleration = loads.force * (1 / mass);
    const double angular_acceleration = loads.moved({}, center).moment / inertia;
    const double centrifugal = double{spin} * spin / gravity;
    add_body_force([&](Vector2 point) {
        const Vector2 arm = point - center;
        return arm * centrifugal - acceleration - Vector2{-arm.y, arm.x} * angular_acceleration;
    });
}

}  // namespace scree::stress

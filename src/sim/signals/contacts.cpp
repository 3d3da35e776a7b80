#include "sim/signals/contacts.hpp"

#include "scree/world/body_finder.hpp"

namespace scree::signals {
namespace {

/// A cell of a sheet. `sheet` is null if no sheet covers the place.
struct Spot {
    const Sheet* sheet = nullptr;
    Point cell;

    MaterialId material() const { return sheet == nullptr ? empty_id : sheet->sites[cell].material; }
    int piece() const {
        const int number = sheet == nullptr ? Sheet::no_piece : sheet->piece_numbers[cell];
        return number == Sheet::no_piece ? number : sheet->first_piece + number;
    }
};

class TouchFinder {
public:
    TouchFinder(const CircuitAccess& world, const Survey& survey)
        : world_(world), survey_(survey), roles_(survey.roles()) {}

    std::vector<Touch> find_inner(const Sheet& sheet) {
        for (const Point cell : sheet.rim) look_around({&sheet, cell});
        return std::move(touches_);
    }

    std::vector<Touch> find_outer() {
        std::vector<std::pair<const Sheet*, const Body*>> wired;
        for (const Sheet* sheet : survey_.sheets())
            if (const Body* body = find_by_id(world_.bodies, sheet->body);
                body != nullptr && !sheet->pieces.empty()) {
                bodies_.add(body - world_.bodies.data(), body->footprint);
                wired.emplace_back(sheet, body);
            }
        for (const auto& [sheet, body] : wired)
            for (const Point cell : sheet->rim)
                if (body->slots[cell] == Slot::InGrid) look_out({sheet, cell}, *body);
        return std::move(touches_);
    }

private:
    Spot in_terrain(Point cell) const { return {survey_.of_chunk(chunk_of(cell)), within_chunk(cell)}; }
    /// Returns the spot at `offset` from another. A step from a body stays on that body, and one from the
    /// terrain may cross into the next chunk.
    Spot step(const Spot& from, Point offset) const {
        const Point cell = from.cell + offset;
        if (from.sheet->sites.bounds().contains(cell)) return {from.sheet, cell};
        return from.sheet->body != 0 ? Spot{} : in_terrain(from.sheet->origin + cell);
    }
    Spot past_crossings(Spot spot, Point way) const {
        while (roles_[spot.material()] == Role::Crossing) spot = step(spot, way);
        return spot;
    }

    /// Records a cell's contacts to its right and below it, so that each pair is found from one side only.
    void look_around(const Spot& spot) {
        for (const Point way : {Point{1, 0}, below}) {
            const Spot next = step(spot, way);
            const bool crosses = roles_[next.material()] == Role::Crossing;
            add(spot, past_crossings(next, way), crosses ? Touch::Kind::Apart : Touch::Kind::Side);
        }
        for (const int side : {-1, 1})
            if (const Spot corner = step(spot, {side, 1});
                corner.piece() != Sheet::no_piece &&
                is_corner_open(step(spot, {side, 0}).material(), step(spot, below).material()))
                add(spot, corner, Touch::Kind::Corner);
    }

    /// Returns whether two diagonal cells touch, given the two cells between them. A thin wall keeps them
    /// apart, and so does a crossing or a gate that both lead to.
    bool is_corner_open(MaterialId first, MaterialId second) const {
        const MaterialTable& materials = *world_.matter.materials;
        const auto parts_them = [&](MaterialId id) { return is_circuit_part(materials[id].behavior); };
        const auto is_wall = [&](MaterialId id) { return id != empty_id && !materials[id].conducts; };
        return !parts_them(first) && !parts_them(second) && !(is_wall(first) && is_wall(second));
    }

    /// Records the contacts between a cell of a body and the terrain or other bodies beside it.
    void look_out(const Spot& spot, const Body& body) {
        for (const Point way : four_neighbors) {
            const Point cell = body.cells[spot.cell] + way;
            if (!world_.matter.grid.is_owned(cell)) {
                add(spot, past_crossings(in_terrain(cell), way), Touch::Kind::Apart);
                continue;
            }
            if (body.covers(cell)) continue;
            for (const std::size_t index : bodies_.candidates(cell))
                if (const Body& other = world_.bodies[index]; other.covers(cell))
                    add(spot, {survey_.of_body(other.id), other.placement.to_local(cell)}, Touch::Kind::Apart);
        }
    }

    void add(const Spot& from, const Spot& to, Touch::Kind kind) {
        const Touch touch{from.piece(), to.piece(), kind};
        if (touch.second == Sheet::no_piece || touch.second == touch.first) return;
        // Most repeats come from the cell before, which adds four touches at most.
        const std::span latest = std::span(touches_).last(std::min<std::size_t>(touches_.size(), 4));
        if (std::ranges::count(latest, touch) == 0) touches_.push_back(touch);
    }

    const CircuitAccess& world_;
    const Survey& survey_;
    const Roles& roles_;
    BodyFinder bodies_;
    std::vector<Touch> touches_;
};

}  // namespace

std::vector<Touch> find_inner_touches(const CircuitAccess& world, const Survey& survey, Workers& workers) {
    std::vector<std::vector<Touch>> by_sheet(survey.sheets().size());
    workers.for_each(by_sheet.size(), sheets_worth_sharing, [&](std::size_t index) {
        by_sheet[index] = TouchFinder(world, survey).find_inner(*survey.sheets()[index]);
    });
    return concatenated(by_sheet);
}

std::vector<Touch> find_outer_touches(const CircuitAccess& world, const Survey& survey) {
    return TouchFinder(world, survey).find_outer();
}

}  // namespace scree::signals

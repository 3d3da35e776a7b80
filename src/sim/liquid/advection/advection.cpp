#include "sim/liquid/advection/advection.hpp"
#include <map>
#include <ranges>
#include "scree/world/free_cell.hpp"
#include "sim/liquid/advection/steps.hpp"

namespace scree::liquid {
namespace {

/// A cell that liquid has left, and a pocket beside it.
struct Vacancy {
    AirId pocket;
    Point cell;
};

/// The cells of a page that liquid has left beside those pockets which are set in `is_wanted`.
std::vector<Vacancy> vacancies_in(const Page& page, std::span<const std::uint8_t> is_wanted) {
    std::vector<Vacancy> vacancies;
    const Tile& tile = *page.tile;
    if (!tile.is_wet) return vacancies;
    const MaskSquare by_sealed = tile.bordering([](const Tile& each, int y) { return each.sealed[y]; });
    for (int y = 0; y < chunk_size; ++y) {
        Mask cells = by_sealed[y] & page.carried[y] & ~page.filled[y] & ~page.wall[y];
        if (cells == 0) continue;
        for (const Side side : sides) {
            const Mask by_pocket = cells & tile.next_to(&Tile::sealed, side, y);
            cells &= ~by_pocket;
            for_each_bit(by_pocket, [&](int x) {
                const Point next = Point{x, y} + four_neighbors[side];
                const Tile& there = chunk_of(next) == here ? tile : *tile.beside[side];
                if (const AirId pocket = there.air_at(within_chunk(next));
                    pocket < std::ssize(is_wanted) && is_wanted[pocket] != 0)
                    vacancies.push_back({pocket, tile.origin() + Point{x, y}});
            });
        }
    }
    return vacancies;
}

AirId air_at(const ScratchBuffer& buffer, Point cell) {
    return buffer.find(chunk_of(cell))->tile->air_at(within_chunk(cell));
}

/// For each pocket that an atom has been evicted from, the cells beside it that liquid has left.
std::map<AirId, std::vector<Point>> vacated_in_pockets(const ScratchBuffer& buffer,
                                                       std::span<const PlacedAtom> evicted, Workers& workers) {
    std::vector<std::uint8_t> is_wanted;
    for (const PlacedAtom& each : evicted) {
        const AirId pocket = air_at(buffer, each.cell);
        if (pocket == sky) continue;
        is_wanted.resize(std::max<std::size_t>(is_wanted.size(), pocket + 1));
        is_wanted[pocket] = 1;
    }
    std::vector<std::vector<Vacancy>> by_page(is_wanted.empty() ? 0 : buffer.pages().size());
    workers.for_each(by_page.size(), 4 * tiles_worth_sharing, [&](std::size_t index) {
        by_page[index] = vacancies_in(*buffer.pages()[index], is_wanted);
    });
    std::map<AirId, std::vector<Point>> vacated;
    for (const auto& [pocket, cell] : by_page | std::views::join) vacated[pocket].push_back(cell);
    return vacated;
}

std::optional<Point> take_empty(const Grid& grid, std::vector<Point>& cells) {
    while (!cells.empty() && grid.material(cells.back()) != empty_id) cells.pop_back();
    return cells.empty() ? std::nullopt : std::optional(cells.back());
}

}  // namespace

void Advection::prepare(std::span<const CoupledBody> bodies) {
    std::vector<std::optional<Rect>> boxes(tiles_.wet().size());
    for (const Run& run : pools_.runs) {
        if (!pools_.all[run.pool].moves) continue;
        Segment& segment = grid_.segments[run.first / segment_size];
        segment.moves |= run.blocks();
        const Rect own = Rect::sized(grid_.corner_of(run.first), Point{run.end - run.first, 1} * block_size);
        boxes[segment.tile->index] = boxes[segment.tile->index].value_or(own).joined(own);
    }
    for (const std::optional<Rect>& box : boxes)
        if (box) buffer_.add_moving(*box);
    ghosts_ = find_ghosts(world_, bodies, buffer_);
    std::vector<Rect> footprints(ghosts_.size());
    std::ranges::transform(ghosts_, footprints.begin(), &Ghost::footprint);
    buffer_.lay_out(world_.matter, tiles_, footprints);
    transfer_to_atoms(world_.matter, grid_, flow_, bodies, buffer_, workers_);
    add_ghosts(world_, ghosts_, buffer_);
}

Leftovers Advection::shear_and_stack_all() {
    workers_.for_each(buffer_.pages().size(), 2 * tiles_worth_sharing,
                      [&](std::size_t index) { find_fluxes(*buffer_.pages()[index]); });
    std::vector<Leftovers> by_strip(buffer_.strips().size());
    const std::size_t worth_sharing = buffer_.pages().size() >= 2 * tiles_worth_sharing ? 2 : SIZE_MAX;
    workers_.for_each(by_strip.size(), worth_sharing, [&](std::size_t index) {
        by_strip[index] = shear_and_stack(buffer_, buffer_.strips()[index], world_);
    });
    Leftovers all;
    for (const Leftovers& each : by_strip) {
        append(all.atoms, each.atoms);
        append(all.holes, each.holes);
    }
    return all;
}

/// Particles of liquid that have found no room push their way in as leftovers. Returns their indices.
std::vector<std::size_t> Advection::take_in_waiting(Leftovers& leftovers) const {
    std::vector<std::size_t> taken;
    for (std::size_t index = 0; index < world_.particles.size(); ++index) {
        const Particle& particle = world_.particles[index];
        if (particle.waited == 0 || !world_.materials->bands().is_liquid(particle.atom.material)) continue;
        const int cell = buffer_.index_of(cell_at(particle.position));
        if (buffer_.sources[cell] == Marker::wall) continue;
        leftovers.atoms.push_back({cell, static_cast<int>(buffer_.sources.size() + taken.size())});
        taken.push_back(index);
    }
    return taken;
}

/// Atoms that have found no room wait as particles. Those that were waiting already keep their count of ticks.
void Advection::keep_waiting(std::span<const std::size_t> taken, std::span<const Leftovers::Atom> homeless) {
    std::vector<Particle>& particles = world_.particles;
    for (const std::size_t index : taken) particles[index].atom.material = empty_id;
    for (const auto [cell, source] : homeless) {
        const Atom atom = transport_.atom_of(source);
        if (source >= std::ssize(buffer_.sources))
            particles[taken[source - buffer_.sources.size()]].atom = atom;
        else
            particles.push_back({atom, center_of(buffer_.position_of(cell)), {}, 1});
    }
    std::erase_if(particles, [](const Particle& particle) { return particle.atom.material == empty_id; });
}

/// Runs a job for each page, on any threads, where the job may also change the pages beside its own. Each of
/// three passes takes the strips of every third column, so no two threads write to the same row of a page.
void Advection::for_each_page_apart(const std::function<void(Page&)>& job) {
    constexpr int passes = 3;
    for (int pass = 0; pass < passes; ++pass) {
        std::vector<std::span<Page* const>> strips;
        std::ranges::copy_if(buffer_.strips(), std::back_inserter(strips), [&](std::span<Page* const> strip) {
            return (strip.front()->tile->position.x + passes) % passes == pass;
        });
        workers_.for_each(strips.size(), buffer_.pages().size() >= 8 * tiles_worth_sharing ? 2 : SIZE_MAX,
                          [&](std::size_t index) {
                              for (Page* page : strips[index]) job(*page);
                          });
    }
}

void Advection::find_all_filled() {
    const std::span pages = buffer_.pages();
    workers_.for_each(pages.size(), 4 * tiles_worth_sharing,
                      [&](std::size_t index) { find_filled(buffer_, *pages[index]); });
}

void Advection::smooth_surfaces() {
    find_all_filled();
    for_each_page_apart([&](Page& page) {
        smooth_surface(buffer_, page, world_.clock.random().at(page.tile->position, Purpose::Flow).side());
    });
    for_each_page_apart([&](Page& page) { evict_nearby(world_, buffer_, page); });
}

void Advection::move_atoms() {
    if (buffer_.pages().empty()) return;
    Leftovers leftovers = shear_and_stack_all();
    if (!ghosts_.empty()) {
        find_all_filled();
        redraw_bodies(world_, pools_, ghosts_, buffer_, leftovers, workers_);
    }
    const std::vector<std::size_t> taken = take_in_waiting(leftovers);
    std::vector<Atom> waiting;
    for (const std::size_t index : taken)
        waiting.emplace_back(world_.particles[index].atom)
            .set_current(Current::at(world_.particles[index].velocity));
    const std::vector<Leftovers::Atom> homeless =
        settle_leftovers(buffer_, std::move(leftovers), world_.clock.random().at({-1, -1}, Purpose::Level));
    smooth_surfaces();

    transport_.lift(world_.matter, buffer_, waiting, workers_);
    evicted_ = transport_.put_down(world_.matter, buffer_, workers_);
    keep_waiting(taken, homeless);
    for (const Page* page : buffer_.pages()) smooth_interfaces(world_, *page);
}

void Advection::place_displaced_atoms() {
    if (buffer_.pages().empty()) return;
    std::map<AirId, std::vector<Point>> vacated = vacated_in_pockets(buffer_, evicted_, workers_);
    for (const auto& [cell, atom] : std::exchange(evicted_, {})) {
        // A pocket that is full of gas has as much room elsewhere as the liquid has taken here.
        const AirId space = air_at(buffer_, cell);
        std::optional<Point> home =
            space == sky ? find_free_cell(world_.matter, cell) : find_free_cell_close_by(world_.matter, cell);
        if (!home && space != sky) home = take_empty(world_.grid, vacated[space]);
        if (home)
            world_.grid.set(*home, atom);
        else
            world_.particles.push_back({atom, center_of(cell), {}, 1});
    }
}

}  // namespace scree::liquid

#include "sim/signals/magnetic_grains.hpp"

#include <cstring>

#include "scree/world/body_finder.hpp"
#include "sim/tuning.hpp"

namespace scree::signals {
namespace {

using namespace tuning::circuits;

/// The strongest pull at a cell, in weights of the grain there, and the field that gives it.
struct Hold {
    Point cell;
    float strength = 0;
    const MagneticField* field = nullptr;

    bool lifts() const { return strength > 1; }
};

/// The fields of the live magnets. Each is worked out when a grain is first found in its range.
class Fields {
public:
    explicit Fields(std::span<const LiveMagnet> magnets) : magnets_(magnets), fields_(magnets.size()) {}

    Hold hold_at(Point cell) {
        Hold strongest{cell};
        if (!finder_) {
            finder_.emplace();
            for (std::size_t index = 0; index < magnets_.size(); ++index)
                finder_->add(index, magnets_[index].range);
        }
        for (const std::size_t index : finder_->candidates(cell)) {
            if (!magnets_[index].range.contains(cell)) continue;
            std::optional<MagneticField>& field = fields_[index];
            if (!field) field.emplace(magnets_[index].cells, magnets_[index].size);
            if (const float strength = field->strength_at(center_of(cell)); strength > strongest.strength)
                strongest = {cell, strength, &*field};
        }
        return strongest;
    }

private:
    std::span<const LiveMagnet> magnets_;
    std::vector<std::optional<MagneticField>> fields_;
    std::optional<BodyFinder> finder_;  ///< of the magnets' ranges
};

/// Takes the flying grains that a magnet can lift out of the particle layer, and puts them in the grid.
void catch_flying(SignalAccess& world, const MaterialSet& powders, Fields& fields) {
    std::size_t kept = 0;
    for (const Particle& particle : world.particles) {
        const Point cell = cell_at(particle.position);
        if (powders.contains(particle.atom.material) && world.grid.bounds().contains(cell) &&
            world.grid.material(cell) == empty_id && fields.hold_at(cell).lifts())
            world.grid.set(cell, particle.atom);
        else
            world.particles[kept++] = particle;
    }
    world.particles.resize(kept);
}

/// Whether a held grain can change places with what is one step away.
bool can_step(const SignalAccess& world, const MaterialSet& powders, const Hold& hold, Point step) {
    const Bands& bands = world.materials->bands();
    if (!world.grid.bounds().contains(hold.cell + step)) return false;
    const MaterialId there = world.grid.material(hold.cell + step);
    const bool gives_way = bands.is_airy(there) || bands.is_liquid(there) ||
                           (bands.is_loose(there) && !powders.contains(there) && hold.strength > sifting_pull);
    // A diagonal step needs a way round one of its corners, or it would cross a thin wall.
    return gives_way && !(bands.is_fixed(world.grid.material(hold.cell + Point{step.x, 0})) &&
                          bands.is_fixed(world.grid.material(hold.cell + Point{0, step.y})));
}

/// Returns the neighbor with the strongest pull that a grain can step to, or `hold` if none is stronger.
/// Straight steps win ties, and the side that is tried first alternates from tick to tick.
Hold best_step(const SignalAccess& world, const MaterialSet& powders, const Hold& hold) {
    constexpr std::array<Point, 8> steps{
        {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
    Hold best = hold;
    for (Point step : steps) {
        if (world.clock.tick % 2 != 0) step.x = -step.x;
        if (!can_step(world, powders, hold, step)) continue;
        if (const float strength = hold.field->strength_at(center_of(hold.cell + step));
            strength > best.strength)
            best = {hold.cell + step, strength, hold.field};
    }
    return best;
}

/// Marks a grain as held, and moves it toward its magnet by one cell for each of its weights in the pull.
void draw_in(SignalAccess& world, const MaterialSet& powders, Hold hold) {
    Atom grain = world.grid.get(hold.cell);
    if (grain.heading != held_by_magnet || grain.fall != fall::resting) {
        grain.heading = held_by_magnet;
        grain.fall = fall::resting;
        world.grid.set(hold.cell, grain);
    }
    for (int left = std::min(static_cast<int>(hold.strength), fastest_drawn_grain); left > 0; --left) {
        const Hold next = best_step(world, powders, hold);
        if (next.cell == hold.cell) return;
        world.grid.set(hold.cell, world.grid.get(next.cell));
        world.grid.set(next.cell, grain);
        hold = next;
    }
}

}  // namespace

void MagneticGrains::update(SignalAccess& world, std::span<Chunk* const> awake,
                            std::span<const LiveMagnet> magnets) {
    find_held(world.matter, awake);
    Fields fields(magnets);
    if (!magnets.empty()) catch_flying(world, powders_, fields);
    if (!may_have_work(world.grid, magnets)) return;

    std::vector<Hold> holds;
    for (const Point cell : candidates(world.grid, magnets)) {
        Atom grain = world.grid.get(cell);
        if (const Hold hold = fields.hold_at(cell); hold.lifts() && powders_.contains(grain.material)) {
            holds.push_back(hold);
        } else if (grain.heading == held_by_magnet) {
            grain.heading = 0;
            world.grid.set(cell, grain);
        }
    }
    // The grains that are nearest to a magnet go first, and make room for those behind them.
    std::ranges::stable_sort(holds, std::greater(), &Hold::strength);
    for (const Hold& hold : holds) draw_in(world, powders_, hold);
}

void MagneticGrains::find_held(const Matter& matter, std::span<Chunk* const> awake) {
    const auto look_at = [&](const Chunk& chunk) {
        if (std::memchr(chunk.cells.row(heading_plane, 0), held_by_magnet, chunk_area) != nullptr)
            held_chunks_.insert(by_column(chunk.position));
        else
            held_chunks_.erase(by_column(chunk.position));
    };
    if (materials_ != matter.materials) {
        materials_ = matter.materials;
        powders_ = {};
        for (const MaterialId id : materials_->listed())
            if ((*materials_)[id].magnetic && (*materials_)[id].behavior == Behavior::Powder)
                powders_.insert(id);
        for (const auto& chunk : matter.grid.chunks()) look_at(*chunk);
        return;
    }
    for (const Chunk* chunk : matter.grid.dirty_chunks()) look_at(*chunk);
    for (const Chunk* chunk : awake)
        if (!chunk->is_dirty()) look_at(*chunk);
}

/// Whether anything has changed near a live magnet, or anywhere that a magnet could have held a grain from.
bool MagneticGrains::may_have_work(const Grid& grid, std::span<const LiveMagnet> magnets) const {
    return std::ranges::any_of(magnets,
                               [&](const LiveMagnet& each) { return grid.is_disturbed(each.range); }) ||
           std::ranges::any_of(held_chunks_, [&](std::pair<int, int> position) {
               const Rect cells = area_of_chunk(Point{position.first, position.second});
               return grid.is_disturbed(cells.grown(static_cast<int>(farthest_magnet) + 1));
           });
}

/// Returns the cells of the held grains, and of the magnetic grains in the chunks that a magnet reaches.
std::vector<Point> MagneticGrains::candidates(const Grid& grid, std::span<const LiveMagnet> magnets) const {
    std::set<std::pair<int, int>> positions = held_chunks_;
    // Magnets that follow one another mostly reach the same chunks.
    for (Rect last; const LiveMagnet& magnet : magnets)
        if (const Rect reached = chunks_of(magnet.range.clipped_to(grid.bounds()));
            std::exchange(last, reached) != reached)
            reached.for_each([&](Point each) { positions.insert(by_column(each)); });
    std::vector<Point> cells;
    for (const auto& [x, y] : positions) {
        const Cells& chunk = grid.chunk({x, y}).cells;
        const MaterialId* ids = chunk.row(material_plane, 0);
        const std::uint8_t* headings = chunk.row(heading_plane, 0);
        for (int index = 0; index < chunk_area; ++index)
            if (powders_.contains(ids[index]) || headings[index] == held_by_magnet)
                cells.push_back(Point{x, y} * chunk_size + Point{index % chunk_size, index / chunk_size});
    }
    std::erase_if(cells, [&](Point cell) { return !grid.bounds().contains(cell); });
    return cells;
}

}  // namespace scree::signals

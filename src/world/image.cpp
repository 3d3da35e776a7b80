#include "scree/world/image.hpp"

#include <cstring>
#include <utility>

namespace scree {

namespace {

constexpr std::array<std::uint8_t, chunk_size> zero_row{};

/// Recomputes a restored body's derived fields, and sets the grid's `owned` bits for it. Those bits follow from
/// its `InGrid` slots, so an image does not store them.
void restore_ownership(Grid& grid, Body& body) {
    body.place(body.placement);
    body.count_atoms();
    body.slots.bounds().for_each([&](Point local) {
        if (body.slots[local] != Slot::InGrid) return;
        const Point cell = body.cells[local];
        grid.claim_chunk(chunk_of(cell)).owned[within_chunk(cell).y] |= bit(within_chunk(cell).x);
    });
}

}  // namespace

PackedChunk PackedChunk::of(const Chunk& chunk) {
    PackedChunk packed{.position = chunk.position, .conducting_rows = chunk.conducting_rows};
    std::array<std::uint8_t, std::size_t{plane_count} * chunk_area> rows;
    std::uint8_t* end = rows.data();
    for (int plane = 0; plane < plane_count; ++plane) {
        if (!chunk.cells.has(plane)) continue;
        const std::uint8_t* previous = zero_row.data();
        for (int y = 0; y < chunk_size; ++y) {
            const std::uint8_t* row = chunk.cells.row(plane, y);
            std::uint8_t difference = 0;
            for (int x = 0; x < chunk_size; ++x) difference |= row[x] ^ previous[x];
            if (difference == 0) continue;
            packed.stored_rows[plane] |= bit(y);
            end = std::copy_n(previous = row, chunk_size, end);
        }
    }
    packed.rows.assign(rows.data(), end);
    if (chunk.is_dirty()) packed.dirty.assign(chunk.dirty.begin(), chunk.dirty.end());
    return packed;
}

void PackedChunk::unpack(Cells& cells) const {
    const std::uint8_t* next = rows.data();
    for (int plane = 0; plane < plane_count; ++plane) {
        if (stored_rows[plane] == 0) continue;
        const std::uint8_t* row = zero_row.data();
        for (int y = 0; y < chunk_size; ++y) {
            if (has_bit(stored_rows[plane], y)) row = std::exchange(next, next + chunk_size);
            std::memcpy(cells.row_to_write(plane, y), row, chunk_size);
        }
    }
    assert(next == rows.data() + rows.size());
}

World WorldImage::restore() const {
    World world(materials, Grid(size, edges), state);
    for (const auto& packed : chunks) {
        Chunk& chunk = world.grid.claim_chunk(packed->position);
        packed->unpack(chunk.cells);

        chunk.conducting_rows = packed->conducting_rows;
        std::ranges::copy(packed->dirty, chunk.dirty.begin());
        if (!packed->dirty.empty() || packed->conducting_rows != 0) world.grid.note_dirty(chunk);
    }
    for (Body& body : world.bodies) restore_ownership(world.grid, body);
    return world;
}

WorldImage ImageMaker::take(const World& world) {
    WorldImage image{world.materials, world.grid.size(), world.grid.edges(), {}, world};
    image.chunks.reserve(world.grid.chunks().size());
    for (const auto& chunk : world.grid.chunks()) {
        Known& known = known_[chunk.get()];
        const std::uint64_t revision = world.grid.revision_of(*chunk);
        if (!known.packed || known.revision != revision) {
            auto packed = std::make_unique<const PackedChunk>(PackedChunk::of(*chunk));
            const std::size_t bytes =
                sizeof(PackedChunk) + packed->rows.size() + sizeof(Mask) * packed->dirty.size();
            *bytes_held_ += bytes;
            const auto release = [bytes, held = bytes_held_](const PackedChunk* unused) {
                *held -= bytes;
                delete unused;
            };
            known = {revision, {packed.release(), release}};
        }
        image.chunks.push_back(known.packed);
    }
    for (Body& body : image.state.bodies) {
        body.placed_slots = {};
        body.cells = {};
    }
    return image;
}

void ImageMaker::switch_to(const World& world, const WorldImage* source) {
    known_.clear();
    if (source == nullptr) return;
    for (const auto& packed : source->chunks) {
        const Chunk& chunk = world.grid.chunk(packed->position);
        known_[&chunk] = {world.grid.revision_of(chunk), packed};
    }
}

std::size_t own_bytes(const WorldImage& image) {
    const auto size_of = [](const auto& list) { return std::span(list).size_bytes(); };
    const WorldState& state = image.state;
    std::size_t bytes = sizeof(image) + size_of(image.chunks) + size_of(state.particles) +
                        size_of(state.liquid.chunks) + size_of(state.bodies) + size_of(state.contacts) +
                        size_of(state.cuts) + size_of(state.footings) + size_of(state.open_doors) +
                        size_of(state.joints) + size_of(state.structures.chunks);
    for (const Person& person : state.people)
        if (!person.actions.empty()) bytes += size_of(person.actions.back()->edits);
    if (const auto& store = state.challenge.script.store)
        bytes += size_of(store->entries) + store->bytes_of_text();
    for (const LiquidChunk& chunk : state.liquid.chunks) bytes += size_of(chunk.pieces);
    for (const Body& body : state.bodies) bytes += size_of(body.slots.values()) + size_of(body.atoms.values());
    for (const Chamber& chamber : state.air.chambers) bytes += size_of(chamber.parts);
    for (const WindChunk& chunk : state.air.wind) bytes += size_of(chunk.air_cells);
    return bytes;
}

}  // namespace scree

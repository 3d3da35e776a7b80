#include "scree/game/hash.hpp"

#include <xxhash.h>

#include "scree/game/fields/state.hpp"

namespace scree {

/// An archive that keeps only a hash of what goes through it.
class Hasher {
public:
    static constexpr bool reads = false;

    std::uint64_t finish() {
        return hash_ = XXH3_64bits_withSeed(pending_.data(), std::exchange(size_, 0), hash_);
    }

    void bytes(std::span<const std::byte> block) {
        if (size_ + block.size() > pending_.size()) finish();
        if (block.size() > pending_.size())
            hash_ = XXH3_64bits_withSeed(block.data(), block.size(), hash_);
        else
            size_ = std::ranges::copy(block, pending_.begin() + size_).out - pending_.begin();
    }

    void number(auto value, auto... /*range*/) { bytes(std::as_bytes(std::span(&value, 1))); }

    void text(std::string_view words) {
        number(static_cast<std::uint32_t>(words.size()));
        bytes(std::as_bytes(std::span(words)));
    }

    void list(const auto& items, auto each) {
        number(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) each(item);
    }

    void shared(const auto& pointer, auto contents) {
        number(pointer != nullptr);
        if (pointer) contents();
    }

    void record(auto fields) {
        fields();
        text("");
    }

    void tagged(std::string_view name, auto contents) {
        text(name);
        contents();
    }

private:
    std::array<std::byte, 2048> pending_{};
    std::size_t size_ = 0;
    std::uint64_t hash_ = 0;
};

namespace {

/// Planes and chunks that hold nothing count for nothing, since it must not matter which are allocated.
std::uint64_t hash_chunk(const Chunk& chunk) {
    if (chunk.cells.is_zero(material_plane) && is_clear(chunk.dirty) && chunk.uneven_rows == 0) return 0;
    Hasher hasher;
    transfer(hasher, chunk.position);
    hasher.number(chunk.uneven_rows);
    hasher.bytes(std::as_bytes(std::span(chunk.dirty)));
    for (int plane = 0; plane < plane_count; ++plane) {
        if (chunk.cells.is_zero(plane)) continue;
        hasher.text(plane_names[plane]);
        hasher.bytes(std::as_bytes(std::span(chunk.cells.row(plane, 0), chunk_area)));
    }
    return hasher.finish();
}

std::uint64_t hash_all(const World& world, const std::vector<Contact>& contacts,
                       std::span<const TimedCommand> script, std::uint64_t commands_this_tick) {
    // A sum does not depend on the order in which chunks were allocated.
    std::uint64_t chunks = 0;
    for (const auto& chunk : world.grid.chunks()) chunks += hash_chunk(*chunk);

    Hasher hasher;
    const Record<Hasher> record{hasher};
    const Point size = world.grid.size();
    const Edges edges = world.grid.edges();
    record.field("size", size);
    record.field("edges", edges);
    record.field("chunks", chunks);
    record.field("commands_this_tick", commands_this_tick);
    list_materials(record, world.materials);
    list_state(record, static_cast<const WorldState&>(world), contacts);
    for (const TimedCommand& timed : script) transfer(hasher, timed);
    return hasher.finish();
}

}  // namespace

std::uint64_t hash_of(const Sandbox& sandbox) {
    return hash_all(sandbox.world(), sandbox.bodies().contacts(), sandbox.script_ahead(),
                    sandbox.commands_this_tick());
}

std::uint64_t hash_of(const Snapshot& snapshot) {
    const World world = snapshot.world.restore();
    return hash_all(world, world.contacts, snapshot.script_ahead(), snapshot.commands_this_tick);
}

std::uint64_t hash_of(const MaterialLibrary& library) {
    Hasher hasher;
    transfer(hasher, library);
    return hasher.finish();
}

}  // namespace scree

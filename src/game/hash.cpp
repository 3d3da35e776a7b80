#include "scree/game/hash.hpp"

#include <xxhash.h>

#include "scree/game/fields/snapshot.hpp"

namespace scree {

/// An archive that stores nothing, and only computes an XXH3 hash of what goes through it.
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

std::uint64_t hash_fields(const auto& value) {
    Hasher hasher;
    transfer(hasher, value);
    return hasher.finish();
}

bool is_blank(const PackedChunk& chunk) {
    return chunk.rows.empty() && chunk.conducting_rows == 0 &&
           std::ranges::all_of(chunk.dirty, [](Mask row) { return row == 0; });
}

}  // namespace

/// The hash must not depend on which blank chunks are allocated, or on the order of allocation. So this sums
/// the hashes of the chunks that are not blank.
// NOLINTNEXTLINE(misc-use-internal-linkage): the field lists find it by its arguments
void transfer(Hasher& hasher, const std::vector<std::shared_ptr<const PackedChunk>>& chunks) {
    std::uint64_t sum = 0;
    for (const auto& chunk : chunks) sum += is_blank(*chunk) ? 0 : hash_fields(*chunk);
    hasher.number(sum);
}

std::uint64_t hash_of(const Sandbox& sandbox) {
    ImageMaker images;
    return hash_fields(sandbox.snapshot(images));
}

std::uint64_t hash_of(const Snapshot& snapshot) {
    return hash_fields(snapshot);
}

std::uint64_t hash_of(const Material& material) {
    return hash_fields(material);
}

std::uint64_t hash_of(const Reaction& reaction) {
    return hash_fields(reaction);
}

std::uint64_t hash_of(const MaterialLibrary& library) {
    return hash_fields(library);
}

std::uint64_t edit_mark_of(const World& world) {
    Hasher hasher;
    const Record<Hasher> record{hasher};
    list_state(record, static_cast<const WorldState&>(world));
    for (const Chunk* chunk : world.grid.dirty_chunks()) {
        hasher.number(chunk->edits);
        hasher.bytes(std::as_bytes(std::span(chunk->dirty)));
    }
    return hasher.finish();
}

}  // namespace scree

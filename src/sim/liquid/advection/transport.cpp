#include "sim/liquid/advection/transport.hpp"
#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/liquid/advection/transport.cpp"
#include <hwy/foreach_target.h>

#include "sim/liquid/grid/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::liquid::HWY_NAMESPACE {
namespace {

using Bytes = hn::CappedTag<std::uint8_t, chunk_size>;

void lift_page(const Cells& cells, const Page& page, Transport::Group& group) {
    std::array<const std::uint8_t*, 4> planes{};
    std::ranges::transform(group.planes, planes.begin(),
                           [&](int plane) HWY_ATTR { return cells.row(std::max(0, plane), 0); });
    for (int y = 0; y < chunk_size; ++y) {
        if ((page.carried[y] | page.evicted[y]) == 0) continue;
        auto* words = reinterpret_cast<std::uint8_t*>(&group.words[page.index_of({0, y})]);
        for (std::size_t x = 0; x < chunk_size; x += hn::Lanes(Bytes())) {
            const auto plane = [&](int index) HWY_ATTR {
                return hn::LoadU(Bytes(), planes[index] + std::size_t{chunk_size} * y + x);
            };
            hn::StoreInterleaved4(plane(0), plane(1), plane(2), plane(3), Bytes(), words + 4 * x);
        }
    }
}

/// `rows` has the top row of each of the group's planes, or null if the chunk has no such plane yet.
HWY_INLINE void write_row(Cells& cells, int y, Mask written, const int* sources, const Transport::Group& group,
                          std::array<std::uint8_t*, 4>& rows) {
    alignas(64) std::array<std::uint32_t, chunk_size> words;
    const std::uint32_t* all = group.words.data();
    for (int x = 0; x < chunk_size; ++x) words[x] = all[sources[x]];
    for (std::size_t x = 0; x < chunk_size; x += hn::Lanes(Bytes())) {
        std::array<hn::Vec<Bytes>, 4> bytes;
        hn::LoadInterleaved4(Bytes(), reinterpret_cast<const std::uint8_t*>(&words[x]), bytes[0], bytes[1],
                             bytes[2], bytes[3]);
        const auto chosen = lanes_in(Bytes(), written >> x);
#pragma GCC unroll 4
        for (int index = 0; index < 4; ++index) {
            if (rows[index] == nullptr) [[unlikely]] {
                // Writing zeros must not spread a plane from chunk to chunk.
                if (group.planes[index] == none ||
                    hn::AllFalse(Bytes(), hn::And(chosen, bytes[index] != hn::Zero(Bytes()))))
                    continue;
                rows[index] = cells.row_to_write(group.planes[index], 0);
            }
            std::uint8_t* row = rows[index] + std::size_t{chunk_size} * y + x;
            hn::Store(hn::IfThenElse(chosen, bytes[index], hn::Load(Bytes(), row)), Bytes(), row);
        }
    }
}

std::vector<PlacedAtom> write_page(Grid& grid, const ScratchBuffer& buffer, const Page& page,
                                   std::span<const Transport::Group> groups) {
    Chunk& chunk = grid.chunk_or_stand_in(page.tile->position);
    Cells& cells = chunk.cells;
    std::vector<PlacedAtom> evicted;
    MaskSquare written;
    for (int y = 0; y < chunk_size; ++y) written[y] = page.filled[y] | page.carried[y];
    if (is_clear(written)) return evicted;
    for (int y = 0; y < chunk_size; ++y) {
        chunk.dirty[y] |= written[y];
        const Mask entered = written[y] & ~(page.carried[y] | page.evicted[y]);
        if (entered == 0) continue;
        for_each_bit(entered & ~rows::equal_to(cells.row(material_plane, y), empty_id), [&](int x) HWY_ATTR {
            evicted.push_back({chunk.origin() + Point{x, y}, cells.get({x, y})});
        });
    }
    for (const Transport::Group& group : groups) {
        std::array<std::uint8_t*, 4> rows{};
        for (int index = 0; index < 4; ++index)
            if (const int plane = group.planes[index]; plane != none && cells.has(plane))
                rows[index] = cells.row_to_write(plane, 0);
        for (int y = 0; y < chunk_size; ++y)
            if (written[y] != 0)
                write_row(cells, y, written[y], &buffer.sources[page.index_of({0, y})], group, rows);
    }
    grid.note_dirty(chunk);
    return evicted;
}

}  // namespace
}  // namespace scree::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::liquid {

HWY_EXPORT(lift_page);
HWY_EXPORT(write_page);

void Transport::lift(const Matter& matter, const ScratchBuffer& buffer, std::span<const Atom> others,
                     Workers& workers) {
    Mask planes = bit_range(0, core_plane_count - 1);
    for (const Atom& atom : others)
        for (int plane = 0; const std::uint8_t byte : bytes_of(atom)) planes |= bit_if(byte != 0, plane++);
    for (const Page* page : buffer.pages())
        planes |= matter.grid.chunk(page->tile->position).cells.optional_planes();

    for (group_count_ = 0; planes != 0; ++group_count_) {
        Group& group = group_count_ < stock_.size() ? stock_[group_count_] : stock_.emplace_back();
        for (int& plane : group.planes) {
            plane = planes != 0 ? lowest_bit(planes) : none;
            planes &= planes - 1;
        }
        group.words.resize(std::max(group.words.size(), buffer.sources.size() + others.size()));
        for (std::size_t source = buffer.sources.size(); const Atom& atom : others) {
            const AtomBytes bytes = bytes_of(atom);
            std::array<std::uint8_t, 4> word{};
            std::ranges::transform(group.planes, word.begin(),
                                   [&](int plane) { return bytes[std::max(0, plane)]; });
            group.words[source++] = std::bit_cast<std::uint32_t>(word);
        }
    }
    workers.for_each(buffer.pages().size(), 4 * tiles_worth_sharing, [&](std::size_t index) {
        const Page& page = *buffer.pages()[index];
        for (std::size_t group = 0; group < group_count_; ++group)
            HWY_DYNAMIC_DISPATCH(lift_page)(matter.grid.chunk(page.tile->position).cells, page, stock_[group]);
    });
}

Atom Transport::atom_of(int source) const {
    assert(source >= first_atom);
    AtomBytes bytes{};
    for (const Group& group : groups())
        for (int index = 0; index < 4 && group.planes[index] != none; ++index)
            bytes[group.planes[index]] = static_cast<std::uint8_t>(group.words[source] >> (8 * index));
    return atom_from(bytes);
}

std::vector<PlacedAtom> Transport::put_down(Matter& matter, const ScratchBuffer& buffer,
                                            Workers& workers) const {
    std::vector<std::vector<PlacedAtom>> evicted(buffer.pages().size());
    workers.for_each(evicted.size(), 2 * tiles_worth_sharing, [&](std::size_t index) {
        evicted[index] =
            HWY_DYNAMIC_DISPATCH(write_page)(matter.grid, buffer, *buffer.pages()[index], groups());
    });
    return concatenated(evicted);
}

}  // namespace scree::liquid
#endif

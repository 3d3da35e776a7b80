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

using Word = Transport::Word;
using Pairs = hn::Vec<CellPairs>;
constexpr int planes_in_word = Transport::planes_in_word;
constexpr int pairs_at_once = cells_in_pairs / 2;

void lift_page(const Cells& cells, const Page& page, Transport::Group& group) {
    const hn::Rebind<std::uint8_t, CellPairs> bytes;
    std::array<const std::uint8_t*, planes_in_word> planes{};
    std::ranges::transform(group.planes, planes.begin(),
                           [&](int plane) HWY_ATTR { return cells.row(std::max(0, plane), 0); });
    Word* words = &group.words[page.first];
    for (int y = 0; y < chunk_size; ++y) {
        const Mask lifted = page.carried[y] | page.evicted[y];
        for (int x = 0; x < chunk_size && lifted >> x != 0; x += pairs_at_once) {
            if ((lifted >> x & bit_range(0, pairs_at_once - 1)) == 0) continue;
            const int cell = y * chunk_size + x;
            const auto plane = [&](int index) HWY_ATTR {
                return hn::PromoteTo(CellPairs(), hn::LoadU(bytes, planes[index] + cell));
            };
            const auto two = [&](int index)
                                 HWY_ATTR { return hn::Or(plane(index), hn::ShiftLeft<8>(plane(index + 1))); };
            hn::StoreInterleaved4(two(0), two(2), two(4), two(6), CellPairs(),
                                  reinterpret_cast<std::uint16_t*>(words + cell));
        }
    }
}

/// The planes of the atoms that come to one vector of cells.
HWY_INLINE std::array<Pairs, planes_in_word> fetch(const Word* words, const int* sources) {
    // The first index of these two arrays tells the even cells from the odd ones.
    alignas(64) std::array<std::array<Word, pairs_at_once>, 2> fetched;
    std::array<std::array<Pairs, planes_in_word / 2>, 2> quarters;
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
#pragma GCC unroll 32
        for (int pair = 0; pair < pairs_at_once; ++pair) fetched[half][pair] = words[sources[2 * pair + half]];
    }
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
        auto& [first, second, third, fourth] = quarters[half];
        hn::LoadInterleaved4(CellPairs(), reinterpret_cast<const std::uint16_t*>(fetched[half].data()), first,
                             second, third, fourth);
    }
    std::array<Pairs, planes_in_word> planes;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < planes_in_word; index += 2) {
        const std::array two = transpose_bytes(quarters[0][index / 2], quarters[1][index / 2]);
        planes[index] = two[0];
        planes[index + 1] = two[1];
    }
    return planes;
}

void write_group(Cells& cells, const MaskSquare& written, const int* sources, const Transport::Group& group) {
    // Each is null while the chunk has no such plane.
    std::array<std::uint8_t*, planes_in_word> starts{};
    for (int index = 0; index < planes_in_word; ++index)
        if (const int plane = group.planes[index]; plane != none && cells.has(plane))
            starts[index] = cells.row_to_write(plane, 0);
    const Word* words = group.words.data();
    for (int cell = 0; cell < chunk_area; cell += cells_in_pairs) {
        constexpr Mask all_columns = bit_range(0, cells_in_pairs - 1);
        const Mask columns = written[cell / chunk_size] >> cell % chunk_size & all_columns;
        if (columns == 0) continue;
        const CellMask<CellPairs> chosen(columns);
        const std::array planes = fetch(words, sources + cell);
#pragma GCC unroll 8
        for (int index = 0; index < planes_in_word; ++index) {
            if (starts[index] == nullptr) [[unlikely]] {
                // Writing zeros must not spread a plane from chunk to chunk.
                if (group.planes[index] == none ||
                    hn::AllTrue(CellPairs(), chosen.keep(planes[index]) == hn::Zero(CellPairs())))
                    continue;
                starts[index] = cells.row_to_write(group.planes[index], 0);
            }
            // Without a blend, the store need not wait for the old bytes to reach the cache.
            if (columns == all_columns)
                hn::Store(planes[index], CellPairs(), reinterpret_cast<std::uint16_t*>(starts[index] + cell));
            else
                store_cells(planes[index], chosen, starts[index] + cell);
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
    for (const Transport::Group& group : groups)
        write_group(cells, written, &buffer.sources[page.first], group);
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
        resize_scratch(group.words, buffer.sources.size() + others.size());
        std::fill_n(group.words.begin(), Marker::hole + 1, 0);
        for (std::size_t source = buffer.sources.size(); const Atom& atom : others) {
            const AtomBytes bytes = bytes_of(atom);
            std::array<std::uint8_t, planes_in_word> word{};
            std::ranges::transform(group.planes, word.begin(),
                                   [&](int plane) { return bytes[std::max(0, plane)]; });
            group.words[source++] = std::bit_cast<Word>(word);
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
        for (int index = 0; index < planes_in_word && group.planes[index] != none; ++index)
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

#pragma once

#include "sim/liquid/advection/scratch_buffer.hpp"

namespace scree::liquid {

/// Moves atoms as the buffer's map says. It copies them out of the grid, eight planes to a word, and then has
/// each cell fetch its words.
class Transport {
public:
    using Word = std::uint64_t;
    static constexpr int planes_in_word = sizeof(Word);

    /// Copies out the atoms that the buffer carries, and these others. The first of those has the number that
    /// follows the buffer's last cell.
    void lift(const Matter& matter, const ScratchBuffer& buffer, std::span<const Atom> others,
              Workers& workers);

    Atom atom_of(int source) const;

    /// Writes the atoms into their new cells, and empties those that get none. Returns the gas and the falling
    /// matter that lay in the new cells.
    std::vector<PlacedAtom> put_down(Matter& matter, const ScratchBuffer& buffer, Workers& workers) const;

    /// The atoms of eight planes. The last group is filled up with `none`.
    struct Group {
        std::array<int, planes_in_word> planes{};
        ScratchVector<Word> words;  ///< by cell
    };

private:
    std::span<const Group> groups() const { return std::span(stock_).first(group_count_); }

    std::vector<Group> stock_;
    std::size_t group_count_ = 0;
};

}  // namespace scree::liquid

#pragma once

#include "files/saves/version1/stream.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree::version1 {

/// An atom of format 1. Its bytes are the material, shade, fall, heading, state, memory, and the low and high
/// bytes of the heat.
using StoredAtom = std::array<std::uint8_t, 8>;

/// The materials of a format 1 file, with the mapping from its material numbers to the current ones.
class Materials {
public:
    static std::shared_ptr<const Materials> read(Stream& in);

    const std::shared_ptr<const MaterialTable>& table() const { return table_; }
    MaterialId id(std::uint8_t stored) const { return ids_[stored]; }
    Atom atom(const StoredAtom& stored) const;
    Atom atom(Stream& in) const { return atom(in.number<StoredAtom>()); }

private:
    Materials(std::string_view toml, const std::string& file);

    std::shared_ptr<const MaterialTable> table_;
    std::array<MaterialId, 256> ids_{};
};

}  // namespace scree::version1

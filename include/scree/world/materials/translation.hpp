#pragma once

#include "scree/world/materials/material_table.hpp"

namespace scree {

/// A change of one material's name, under which its atoms are kept.
struct Renaming {
    std::string from;
    std::string to;
};

/// Converts atoms from one material table to another, by matching names. A material that the second table lacks
/// becomes empty.
class Translation {
public:
    Translation(const MaterialTable& from, const MaterialTable& to, const Renaming& renaming = {});

    MaterialId operator[](MaterialId id) const { return ids_[id]; }
    Atom operator()(Atom atom) const;

private:
    const MaterialTable& from_;
    const MaterialTable& to_;
    std::array<MaterialId, 256> ids_{};
};

}  // namespace scree

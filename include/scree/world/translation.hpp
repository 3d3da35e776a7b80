#pragma once

#include "scree/world/material_table.hpp"

namespace scree {

/// A material that goes on under another name.
struct Renaming {
    std::string from;
    std::string to;
};

/// Carries atoms from one material table to another, by name. What the second lacks becomes empty.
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

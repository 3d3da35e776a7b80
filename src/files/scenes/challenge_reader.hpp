#pragma once

#include "files/text/document.hpp"
#include "scree/world/challenge.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree {

/// A reader of the keys with which a scene defines a challenge.
class ChallengeReader {
public:
    explicit ChallengeReader(Fields& fields)
        : goals_(fields.find("goals")),
          budget_(fields.find("budget")),
          locked_(fields.find("locked")),
          signs_(fields.find("signs")),
          script_(fields.find("script")) {}

    Challenge read(Rect world, const Catalogue& materials) const;

private:
    const Value* goals_;
    const Value* budget_;
    const Value* locked_;
    const Value* signs_;
    const Value* script_;
};

}  // namespace scree

#pragma once

#include <algorithm>

#include "scree/base/text.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree {

/// Looks up the materials and tags that a script names, and remembers the first few, which is faster.
class NameCache {
public:
    struct Entry {
        std::string written;
        MaterialSet members;
        std::optional<MaterialId> id;  ///< This is empty for a tag, and for a material that the table lacks.
    };

    explicit NameCache(const MaterialTable& materials) : materials_(materials) {}

    /// The result lasts until the next call. Throws InputError if nothing has this name or tag.
    const Entry& operator[](std::string_view written) {
        constexpr std::size_t most_kept = 32;
        for (const Entry& entry : entries_)
            if (entry.written == written) return entry;
        const std::string name = normalize_name(written);
        materials_.catalogue()->require_selector(name, {});
        if (entries_.size() == most_kept) entries_.pop_back();
        return entries_.emplace_back(
            Entry{std::string(written), materials_.members_of(name), materials_.find(name)});
    }

private:
    const MaterialTable& materials_;
    std::vector<Entry> entries_;
};

/// Returns the name by which a script knows what is in a cell.
inline const std::string& name_for_scripts(const MaterialTable& materials, MaterialId id) {
    static const std::string edge = "edge";
    return id == boundary_id ? edge : materials[id].name;
}

}  // namespace scree

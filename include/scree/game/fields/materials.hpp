#pragma once

#include "scree/game/fields/scripts.hpp"
#include "scree/world/materials/material_keys.hpp"
#include "scree/world/materials/material_table.hpp"
#include "scree/world/planes.hpp"

namespace scree {

// The stored fields of materials, and of atoms, which refer to materials by number. transfer.hpp says how these
// lists are used.

constexpr const auto& names_for(Behavior /*any*/) {
    return behavior_names;
}

constexpr const auto& names_for(Pattern /*any*/) {
    return pattern_names;
}

template <class Archive>
void transfer(Archive& archive, Either<Chance> auto& chance) {
    Filled<Archive, std::uint32_t> parts = chance.parts();
    archive.number(parts, 0U, Chance::certain);
    if constexpr (Archive::reads) chance = Chance::of_parts(parts);
}

void transfer(auto& archive, Either<MaterialRef> auto& reference) {
    archive.text(reference.name);
}

void transfer(auto& archive, Either<Selector> auto& selector) {
    archive.text(selector.name);
}

void transfer(auto& archive, Either<Products> auto& products) {
    archive.list(products.shares, [&](auto& share) {
        transfer(archive, share.material);
        transfer(archive, share.chance);
    });
}

void list_fields(auto& record, Either<StateChange> auto& change) {
    list_keys(record, change, true);
}

void list_fields(auto& record, Either<Material> auto& material) {
    record.field("name", material.name);
    list_keys(record, material);
}

void list_fields(auto& record, Either<Reaction> auto& reaction) {
    record.field("between", reaction.between);
    record.field("into", reaction.into);
    list_keys(record, reaction);
}

void list_fields(auto& record, Either<MaterialLibrary> auto& library) {
    record.field("materials", library.materials);
    record.field("reactions", library.reactions);
}

/// Lists a catalogue as a shared item, so that a file holds it once however many worlds, clips and commands use
/// it.
template <class Archive>
void list_catalogue(const Record<Archive>& record, auto& catalogue) {
    Archive& archive = record.archive;
    archive.tagged("materials", [&] {
        if constexpr (Archive::reads)
            archive.shared(catalogue, [&] {
                MaterialLibrary library;
                transfer(archive, library);
                return archive.catalogue_of(std::move(library));
            });
        else
            archive.shared(catalogue, [&] { transfer(archive, catalogue->library()); });
    });
}

/// Lists a material table. It must come before the atoms of a world or a clip. It stores the name that each
/// material number stands for, so that a reader can convert the atoms to the numbers of its own table.
template <class Archive>
void list_materials(const Record<Archive>& record, auto& table) {
    std::vector<std::string> numbering;
    if constexpr (Archive::reads) {
        SharedCatalogue catalogue;
        list_catalogue(record, catalogue);
        record.field("numbering", numbering);
        table = record.archive.renumber_for(catalogue, numbering);
    } else {
        list_catalogue(record, table->catalogue());
        for (std::size_t id = 1; id <= table->listed().size(); ++id)
            numbering.push_back((*table)[static_cast<MaterialId>(id)].name);
        record.field("numbering", numbering);
    }
}

/// An atom is stored as one field for each plane. The planes in which it is zero are left out.
template <class Archive>
void list_fields(const Record<Archive>& record, Either<Atom> auto& atom) {
    AtomBytes bytes = bytes_of(atom);
    for (int plane = 0; plane < plane_count; ++plane) {
        if (Archive::reads || bytes[plane] != 0) record.field(plane_names[plane], bytes[plane]);
        if constexpr (Archive::reads) record.archive.renumber(plane, std::span(&bytes[plane], 1));
    }
    if constexpr (Archive::reads) atom = atom_from(bytes);
}

/// Lists a raster of atoms as one field for each plane. A plane that is all zeros is left out, except for the
/// material plane, which carries the raster's size.
template <class Archive>
void list_atoms(const Record<Archive>& record, Either<Raster<Atom>> auto& raster, int longest_side) {
    Archive& archive = record.archive;
    std::vector<std::uint8_t> bytes;
    const auto transfer_plane = [&](int plane) {
        const std::span atoms = raster.values();
        bytes.resize(atoms.size());
        if constexpr (Archive::reads) {
            archive.bytes(std::as_writable_bytes(std::span(bytes)));
            archive.renumber(plane, bytes);
            for (std::size_t i = 0; i < atoms.size(); ++i) {
                AtomBytes all = bytes_of(atoms[i]);
                all[plane] = bytes[i];
                atoms[i] = atom_from(all);
            }
        } else {
            std::ranges::transform(atoms, bytes.begin(),
                                   [&](const Atom& atom) { return bytes_of(atom)[plane]; });
            archive.bytes(std::as_bytes(std::span(bytes)));
        }
    };

    archive.tagged(plane_names[material_plane], [&] {
        transfer_size(archive, raster, longest_side);
        transfer_plane(material_plane);
    });
    AtomBytes used{};
    for (const Atom& atom : raster.values())
        std::ranges::transform(used, bytes_of(atom), used.begin(), std::bit_or());
    for (int plane = material_plane + 1; plane < plane_count; ++plane)
        if (Archive::reads || used[plane] != 0)
            archive.tagged(plane_names[plane], [&] { transfer_plane(plane); });
}

}  // namespace scree

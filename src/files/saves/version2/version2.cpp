#include "files/saves/version2/version2.hpp"

#include <map>

#include "files/saves/reader.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/game/fields/commands.hpp"
#include "scree/world/validation.hpp"

namespace scree::version2 {
namespace {

void check(const FlatClip& flat) {
    const Rect bounds = flat.atoms.bounds();
    InvariantError::unless(flat.materials != nullptr && !bounds.empty() && flat.owners.size() == bounds.size(),
                           "a clip has a wrong size");
    InvariantError::unless(std::ranges::max(flat.owners.values()) <= flat.bodies.size(),
                           "a clip lacks one of its bodies");
    for (const Atom& atom : flat.atoms.values()) validate(atom, *flat.materials);
    for (const Join& joint : flat.joints)
        InvariantError::unless(bounds.contains(joint.first) && bounds.contains(joint.second) &&
                                   bounds.contains(joint.wire.value_or(here)),
                               "a joint is outside its clip");
}

}  // namespace

bool migrate(Reader& reader, Material& material) {
    reader.skip("newcomer");
    const Record<Reader> record{reader};
    list_fields(record, material);
    add_keywords(material);
    return true;
}

bool migrate(Reader& reader, Take& /*take*/) {
    reader.skip("checkpoints");
    return false;
}

bool migrate(Reader& reader, WorldImage& /*image*/) {
    for (const char* name : {"seals", "unlooked", "becalmed"}) reader.skip(name);
    return false;
}

bool migrate(Reader& reader, Body& /*body*/) {
    reader.rename("roused", "wake_pending");
    reader.rename("heart", "central_slot");
    reader.rename("calm", "sleep");
    return false;
}

bool migrate(Reader& reader, WindChunk& /*chunk*/) {
    reader.rename("brisk_blocks", "windy_blocks");
    reader.rename("breezes", "air_cells");
    return false;
}

bool migrate(Reader& reader, Chamber& /*chamber*/) {
    reader.rename("lag", "volume_offset");
    reader.rename("most_lag", "most_volume_offset");
    return false;
}

bool migrate(Reader& reader, Air& /*air*/) {
    reader.rename("puffs", "gas_sources");
    return false;
}

bool migrate(Reader& reader, PackedChunk& /*chunk*/) {
    reader.rename("uneven_rows", "conducting_rows");
    return false;
}

void add_keywords(Material& material) {
    if (const Material* builtin = builtin_library().find(material.name)) material.keywords = builtin->keywords;
}

void skip_dropped_planes(Reader& reader) {
    reader.skip("lead_x");
    reader.skip("lead_y");
}

bool migrate(Reader& reader, Clip& clip) {
    const Record<Reader> record{reader};
    list_materials(record, clip.materials);
    list_atoms(record, clip.atoms, Clip::longest_side);
    read_flat_bodies(reader, clip);
    return true;
}

void read_flat_bodies(Reader& reader, Clip& clip) {
    const Record<Reader> record{reader};
    FlatClip flat{clip.materials, std::move(clip.atoms)};
    record.field("owners", flat.owners);
    record.field("bodies", flat.bodies);
    record.field("joints", flat.joints);
    clip = with_bodies(std::move(flat));
}

Clip with_bodies(FlatClip flat) {
    check(flat);
    if (flat.bodies.empty()) return {flat.materials, std::move(flat.atoms)};
    const Rect area = flat.atoms.bounds();
    World world(flat.materials, Grid({std::max(area.width(), Grid::smallest_side),
                                      std::max(area.height(), Grid::smallest_side)},
                                     Edges::Closed));
    std::map<int, std::vector<PlacedAtom>> rigid;
    area.for_each([&](Point cell) {
        const Atom& atom = flat.atoms[cell];
        if (flat.owners[cell] != 0 && flat.materials->bands().solids.contains(atom.material))
            rigid[flat.owners[cell]].push_back({cell, atom});
        else if (atom.material != empty_id)
            world.grid.set(cell, atom);
    });
    Workers workers(1);
    Bodies bodies(world, workers);
    for (const auto& [number, atoms] : rigid) bodies.add(atoms, flat.bodies[number - 1]);
    for (const Join& joint : flat.joints) bodies.join(joint);
    return copy_from(world, area);
}

std::vector<Renaming> renamings_in(std::string_view text) {
    std::vector<Renaming> renamings;
    if (text.find("scree_") == std::string_view::npos) return renamings;
    for (const Material& material : builtin_library().materials) {
        const std::string renamed = "scree_" + material.name;
        // The name must be whole. It ends at a quote or, where it is a key, at a space or a bracket.
        for (const char next : {'"', '\'', ' ', ']'})
            if (text.find(renamed + next) != std::string_view::npos) {
                renamings.push_back({material.name, renamed});
                break;
            }
    }
    return renamings;
}

}  // namespace scree::version2

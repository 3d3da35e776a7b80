#include "scree/files/saves/share_code.hpp"

#include "files/saves/code_text.hpp"
#include "files/saves/heat_coding.hpp"
#include "files/saves/layout.hpp"
#include "files/saves/reader.hpp"
#include "files/saves/soundness.hpp"
#include "files/saves/writer.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/census.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {

namespace {

/// The contents of a share code.
struct Shared {
    static constexpr int longest_side = 2048;

    std::uint32_t version = format_version;  ///< The envelope's format version. It is not stored as a field.
    /// The differences from the built-in materials, as the text of a material file.
    std::string changes;
    std::vector<std::string> numbering;
    Clip clip;
    Scene scene;  ///< For a world, this has all its settings. The atoms are in `clip`.
};

MaterialLibrary materials_of(const Shared& shared) {
    MaterialLibrary library = builtin_library();
    if (shared.version == 2) {
        std::string names = shared.changes;
        for (const std::string& name : shared.numbering) names += name + ' ';
        for (const Renaming& renaming : version2::renamings_in(names)) rename(library, renaming);
    }
    parse_materials(shared.changes, "the code's materials", library);
    drop_undefined_products(library);
    return library;
}

template <class Archive>
void list_fields(const Record<Archive>& record, Either<Shared> auto& shared) {
    record.field("changes", shared.changes);
    record.field("numbering", shared.numbering);
    if constexpr (Archive::reads)
        shared.clip.materials =
            record.archive.renumber_for(record.archive.catalogue_of(materials_of(shared)), shared.numbering);
    list_atoms(record, shared.clip.atoms, Shared::longest_side);
    if constexpr (Archive::reads)
        if (shared.version == 2) version2::read_flat_bodies(record.archive, shared.clip);
    list_contents(record, shared.clip);
    auto& scene = shared.scene;
    record.field("title", scene.title);
    record.field("description", scene.description);
    record.field("seed", scene.seed);
    record.field("edges", scene.edges);
    record.field("weather", scene.weather);
    record.field("structures", scene.structures);
    record.field("challenge", scene.challenge);
    record.field("backdrop", scene.backdrop);
    record.field("script", scene.draws);
    record.field("tick", scene.first_tick, std::int64_t{0}, INT64_MAX / 2);
}

/// Returns a material file that changes the built-in materials into those of `catalogue`. It covers only what
/// can arise in a world of the materials in `names`.
std::string changed_materials(const Catalogue& catalogue, std::span<const std::string> names) {
    const MaterialLibrary part = part_reached(catalogue, names);
    MaterialLibrary changes = changes_between(builtin_library(), part);
    // A built-in reaction that the catalogue lacks has to be disabled. That happens when a mod has redefined
    // one of its materials with `base = false`.
    for (const Reaction& reaction : builtin_library().reactions)
        if ((part.find(reaction.between[0].name) != nullptr ||
             part.find(reaction.between[1].name) != nullptr) &&
            std::ranges::count(catalogue.reactions(), reaction.pair(), &Reaction::pair) == 0)
            changes.reactions.push_back(stopped(reaction));
    return write_materials(changes, builtin_library());
}

/// Calls the encoder or decoder `code` with the clip's grid, and with each body's bitmap.
void for_each_raster(Clip& clip, void (*code)(Raster<Atom>&)) {
    code(clip.atoms);
    for (Body& body : clip.bodies) code(body.atoms);
}

/// Makes a clip compress better. The low digits of floats hardly compress, so it rounds off those that nobody
/// would miss.
void shorten(Clip& clip) {
    for_each_raster(clip, encode_heat);
    constexpr float steps_a_cell = 8;
    for (Particle& particle : clip.particles) {
        // A ray is not rounded, since a small change in its direction moves the distant point at which it
        // lands.
        if ((*clip.materials)[particle.atom.material].is_ray()) continue;
        particle.position = center_of(cell_at(particle.position));
        for (float* speed : {&particle.velocity.x, &particle.velocity.y})
            *speed = std::round(*speed * steps_a_cell) / steps_a_cell;
    }
    for (Body& body : clip.bodies) body.sleep = {};
}

std::string encode_shared(FileKind kind, Shared shared) {
    const MaterialTable& materials = *shared.clip.materials;
    const Point size = shared.clip.atoms.size();
    if (std::max(size.x, size.y) > Shared::longest_side) refuse_to_share();
    shorten(shared.clip);
    std::array<MaterialId, 256> numbers{};
    Clip::for_each_atom(shared.clip, [&](Atom& atom) {
        atom.shade = 0;
        if (materials[atom.material].is_movable()) atom.set_current({});
        for (MaterialId* id : {&atom.material, &atom.extras.sample, &atom.extras.melted_from}) {
            if (*id != empty_id && numbers[*id] == 0) {
                shared.numbering.push_back(materials[*id].name);
                numbers[*id] = static_cast<MaterialId>(shared.numbering.size());
            }
            *id = numbers[*id];
        }
    });
    std::vector<std::string> names = materials_named(shared.scene.draws);
    append(names, shared.numbering);
    const Challenge& challenge = shared.scene.challenge;
    append(names, challenge.script.code.literals());
    for (const Goal& goal : challenge.goals) names.push_back(goal.material);
    if (challenge.budget)
        for (const Allowance& allowance : challenge.budget->materials) names.push_back(allowance.name);
    shared.changes = changed_materials(*materials.catalogue(), names);

    Writer writer;
    transfer(writer, std::as_const(shared));
    return as_code({kind, "", writer.finish()});
}

void give_shades(Clip& clip) {
    Random random(1);
    const auto shade = [&](Atom& atom, Point cell) {
        const Material& material = (*clip.materials)[atom.material];
        if (atom.material != empty_id)
            atom.shade = patterned_shade(material.pattern, cell, random.pick(brightest_shade + 1));
        if (material.is_gas()) atom.fall = longest_wander;
    };
    clip.atoms.bounds().for_each([&](Point cell) { shade(clip.atoms[cell], cell); });
    for (Body& body : clip.bodies)
        body.atoms.bounds().for_each([&](Point local) { shade(body.atoms[local], local); });
    for (Particle& particle : clip.particles) shade(particle.atom, cell_at(particle.position));
    for (PlacedAtom& door : clip.open_doors) shade(door.atom, door.cell);
}

Save world_of(Shared shared) {
    Scene& scene = shared.scene;
    scene.size = shared.clip.atoms.size();
    InvariantError::unless(std::min(scene.size.x, scene.size.y) >= Grid::smallest_side,
                           "the world has a wrong size");
    validate(scene.challenge);
    for (const TimedCommand& timed : scene.draws) validate(timed.command);
    const SharedCatalogue catalogue = shared.clip.materials->catalogue();
    scene.draws.insert(scene.draws.begin(),
                       {0, Paste{std::make_shared<const Clip>(std::move(shared.clip)), {}}});
    Workers workers(1);
    ImageMaker images;
    return {{.end = std::make_shared<const Snapshot>(
                 Sandbox(std::move(scene), catalogue, workers).snapshot(images))}};
}

}  // namespace

std::string share_code(const Clip& clip) {
    return encode_shared(FileKind::Stamp, {.clip = clip});
}

std::string share_code(const Sandbox& sandbox) {
    const World& world = sandbox.world();
    if (std::max(world.grid.size().x, world.grid.size().y) > Shared::longest_side) refuse_to_share();
    Shared shared{.clip = copy_from(world, world.grid.bounds()),
                  .scene = {.title = sandbox.scene().title,
                            .description = sandbox.scene().description,
                            .seed = world.seed,
                            .edges = world.grid.edges(),
                            .weather = world.air.weather,
                            .structures = world.structures.mode,
                            .challenge = world.challenge,
                            .backdrop = sandbox.scene().backdrop}};
    // The signs travel with the challenge.
    shared.clip.signs.clear();
    if (world.materials->bands().has_scripts || !world.challenge.script.code.empty())
        shared.scene.first_tick = world.tick;
    for (const TimedCommand& timed : sandbox.draws_ahead())
        shared.scene.draws.push_back({timed.tick - world.tick + shared.scene.first_tick, timed.command});
    return encode_shared(FileKind::Save, std::move(shared));
}

std::variant<Save, Clip> read_share_code(std::string_view text, const std::string& file) {
    const Envelope envelope = from_code(text, file);
    try {
        InvariantError::unless(envelope.version > 1, "it has no version that a code has had");
        Shared shared{.version = envelope.version};
        Reader reader(envelope.body, file, envelope.version);
        transfer(reader, shared);
        reader.finish();
        if (shared.version > 2) for_each_raster(shared.clip, decode_heat);
        validate(shared.clip);
        give_shades(shared.clip);
        if (envelope.kind == FileKind::Stamp) return std::move(shared.clip);
        return world_of(std::move(shared));
    } catch (const InvariantError& flaw) {
        refuse_as_damaged(file, flaw.what());
    }
}

}  // namespace scree

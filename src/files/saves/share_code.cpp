#include "scree/files/saves/share_code.hpp"

#include "files/saves/code_text.hpp"
#include "files/saves/layout.hpp"
#include "files/saves/reader.hpp"
#include "files/saves/soundness.hpp"
#include "files/saves/writer.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/census.hpp"
#include "scree/world/pattern.hpp"

namespace scree {

namespace {

/// All that a code holds.
struct Shared {
    static constexpr int longest_side = 2048;

    std::string changes;  ///< to the program's materials, as a material file
    std::vector<std::string> numbering;
    Clip clip;
    Scene scene;  ///< of a world: all but its atoms
};

template <class Archive>
void list_fields(const Record<Archive>& record, Either<Shared> auto& shared) {
    record.field("changes", shared.changes);
    record.field("numbering", shared.numbering);
    if constexpr (Archive::reads) {
        MaterialLibrary library = own_library();
        parse_materials(shared.changes, "the code's materials", library);
        shared.clip.materials =
            record.archive.renumber_for(record.archive.catalogue_of(library), shared.numbering);
    }
    list_atoms(record, shared.clip.atoms, Shared::longest_side);
    record.field("owners", shared.clip.owners);
    record.field("bodies", shared.clip.bodies);
    record.field("joints", shared.clip.joints);
    auto& scene = shared.scene;
    record.field("title", scene.title);
    record.field("description", scene.description);
    record.field("seed", scene.seed);
    record.field("edges", scene.edges);
    record.field("weather", scene.weather);
    record.field("challenge", scene.challenge);
    record.field("backdrop", scene.backdrop);
    record.field("script", scene.script);
}

/// Only those that can come to be there.
std::string changed_materials(const Catalogue& catalogue, std::span<const std::string> names) {
    MaterialLibrary changes = changes_between(own_library(), catalogue.library());
    const std::vector<std::size_t> reach = catalogue.reach(names);
    for (const Material& material : std::vector(changes.materials))
        if (!std::ranges::binary_search(reach, catalogue.index_of(*catalogue.find(material.name))))
            remove(changes, material.name);
    return write_materials(changes);
}

std::string encode_shared(FileKind kind, Shared shared) {
    const MaterialTable& materials = *shared.clip.materials;
    const Point size = shared.clip.atoms.size();
    if (std::max(size.x, size.y) > Shared::longest_side) refuse_to_share();
    std::array<MaterialId, 256> numbers{};
    for (Atom& atom : shared.clip.atoms.values()) {
        atom.shade = 0;
        if (materials[atom.material].is_movable()) atom.set_current({});
        for (MaterialId* id : {&atom.material, &atom.extras.sample, &atom.extras.melted_from}) {
            if (*id != empty_id && numbers[*id] == 0) {
                shared.numbering.push_back(materials[*id].name);
                numbers[*id] = static_cast<MaterialId>(shared.numbering.size());
            }
            *id = numbers[*id];
        }
    }
    std::vector<std::string> names = materials_named(shared.scene.script);
    append(names, shared.numbering);
    const Challenge& challenge = shared.scene.challenge;
    for (const Goal& goal : challenge.goals) names.push_back(goal.material);
    if (challenge.budget)
        for (const Allowance& allowance : challenge.budget->materials) names.push_back(allowance.name);
    shared.changes = changed_materials(*materials.catalogue(), names);

    Writer writer;
    transfer(writer, std::as_const(shared));
    return as_code({kind, "", writer.finish()});
}

void give_shades(Clip& clip) {
    Dice dice(1);
    clip.atoms.bounds().for_each([&](Point cell) {
        Atom& atom = clip.atoms[cell];
        const Material& material = (*clip.materials)[atom.material];
        if (atom.material != empty_id)
            atom.shade = patterned_shade(material.pattern, cell, dice.pick(brightest_shade + 1));
        if (material.is_gas()) atom.fall = longest_wander;
    });
}

Save world_of(Shared shared) {
    Scene& scene = shared.scene;
    scene.size = shared.clip.atoms.size();
    Flaw::unless(std::min(scene.size.x, scene.size.y) >= Grid::smallest_side, "the world has a wrong size");
    validate(scene.challenge);
    for (const TimedCommand& timed : scene.script) validate(timed.command);
    const SharedCatalogue catalogue = shared.clip.materials->catalogue();
    scene.script.insert(scene.script.begin(),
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
                            .challenge = world.challenge,
                            .backdrop = sandbox.scene().backdrop}};
    for (const TimedCommand& timed : sandbox.script_ahead())
        shared.scene.script.push_back({timed.tick - world.tick, timed.command});
    for (const Particle& particle : world.particles)
        if (const Point cell = cell_at(particle.position); world.grid.bounds().contains(cell) &&
                                                           shared.clip.atoms[cell].material == empty_id &&
                                                           !(*world.materials)[particle.atom.material].is_ray())
            shared.clip.atoms[cell] = particle.atom;
    return encode_shared(FileKind::Save, std::move(shared));
}

std::variant<Save, Clip> read_share_code(std::string_view text, const std::string& file) {
    const Envelope envelope = from_code(text, file);
    try {
        Shared shared;
        Reader reader(envelope.body, file);
        transfer(reader, shared);
        reader.finish();
        validate(shared.clip);
        give_shades(shared.clip);
        if (envelope.kind == FileKind::Stamp) return std::move(shared.clip);
        return world_of(std::move(shared));
    } catch (const Flaw& flaw) {
        refuse_as_damaged(file, flaw.what());
    }
}

}  // namespace scree

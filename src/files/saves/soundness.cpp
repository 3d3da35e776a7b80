#include "files/saves/soundness.hpp"

#include <set>

#include "files/saves/bytes.hpp"

namespace scree {
namespace {

/// A validator of recordings. It checks each shared object only once, however often a file refers to it.
class RecordingCheck {
public:
    void check(const std::shared_ptr<const Snapshot>& snapshot) {
        InvariantError::unless(snapshot != nullptr, "a world is missing");
        if (!seen_.insert(snapshot.get()).second) return;
        validate(snapshot->world);
        for (const TimedCommand& timed : snapshot->draws_ahead()) check(timed.command);
    }

    void check(const Command& command) {
        if (const auto* challenge = std::get_if<Challenge>(&command)) validate(*challenge);
        if (const auto* change = std::get_if<SetSigns>(&command)) validate(Challenge{.signs = change->signs});
        if (const auto* blast = std::get_if<Blast>(&command))
            InvariantError::unless(blast->strength > 0, "a blast has no strength");
        if (const auto* paste = std::get_if<Paste>(&command)) {
            InvariantError::unless(paste->clip != nullptr, "a paste has no clip");
            if (seen_.insert(paste->clip.get()).second) validate(*paste->clip);
        }
        if (const auto* redefine = std::get_if<Redefine>(&command))
            InvariantError::unless(redefine->materials != nullptr, "a change of materials has none");
        if (const auto* tint = std::get_if<Tint>(&command)) check(tint->shape);
        if (const auto* draw = std::get_if<Draw>(&command))
            for (const Patch& patch : draw->patches) check(patch.shape);
    }

    static void check(const Shape& shape) {
        const auto* stencil = std::get_if<Stencil>(&shape);
        InvariantError::unless(stencil == nullptr || stencil->bitmap != nullptr, "a stencil has no bitmap");
        const auto* polygon = std::get_if<Polygon>(&shape);
        InvariantError::unless(polygon == nullptr || polygon->is_valid(),
                               "a polygon has too few corners, or too many");
    }

private:
    std::set<const void*> seen_;
};

}  // namespace

void validate(const Recording& recording) {
    RecordingCheck all;
    all.check(recording.end);
    for (const Take& take : recording.takes) {
        all.check(take.start);
        for (const Step& step : take.steps)
            if (step) all.check(step->command);
    }
}

void validate(const Command& command) {
    RecordingCheck().check(command);
}

void validate(std::span<const Step> steps) {
    RecordingCheck all;
    for (const Step& step : steps)
        if (step) all.check(step->command);
}

void validate(const Clip& clip) {
    InvariantError::unless(clip.materials != nullptr && !clip.atoms.bounds().empty(),
                           "a clip has a wrong size");
    for (const Atom& atom : clip.atoms.values()) validate(atom, *clip.materials);
    validate(Challenge{.signs = clip.signs});
    // The rest of the clip is validated by the same rules as a world.
    WorldState state;
    state.particles = clip.particles;
    state.air.chambers = clip.chambers;
    state.open_doors = clip.open_doors;
    state.bodies = clip.bodies;
    state.joints = clip.joints;
    state.people.resize(most_people);
    state.last_id = INT32_MAX;
    validate(state, clip.atoms.size(), *clip.materials);
    for (const Body& body : clip.bodies)
        body.slots.bounds().for_each([&](Point local) {
            InvariantError::unless(!has_atom(body.slots[local]) ||
                                       clip.materials->bands().solids.contains(body.atoms[local].material),
                                   "a copied body has an atom that is no solid");
        });
    for (Joint& joint : state.joints)
        joint.for_each_anchor([&](const Anchor& anchor) {
            InvariantError::unless(
                !anchor.on_body() || std::ranges::binary_search(clip.bodies, anchor.body, {}, &Body::id),
                "a clip lacks one of its bodies");
        });
}

SharedCatalogue stored_catalogue(MaterialLibrary library, const std::string& file) {
    std::set<std::string_view> names{"", "empty"};
    for (const Material& material : library.materials)
        if (!names.insert(material.name).second || material.behavior == Behavior::Empty)
            refuse_as_damaged(file, "a material has no name of its own, or no behavior");
    try {
        return std::make_shared<const Catalogue>(std::move(library));
    } catch (const InputError& error) {
        throw InputError({file}, std::string("its materials are damaged") + error.what());
    }
}

}  // namespace scree

#include "files/saves/soundness.hpp"

#include <set>

#include "scree/world/translation.hpp"

namespace scree {

namespace {

/// Atoms that are leaving an open world may be this far out.
constexpr int overhang = 32;

class AtomCheck {
public:
    explicit AtomCheck(const MaterialTable& materials)
        : materials_(materials), last_id_(materials.listed().size()) {}

    bool passes(const Atom& atom) const {
        const Material& material = materials_[atom.material];
        if (atom.material > last_id_ || atom.shade > brightest_shade) return false;
        if (atom.memory > last_id_ && remembers_material(material)) return false;
        if (material.behavior == Behavior::Flyer) return atom.heading >= 0 && atom.heading < 8;
        return material.behavior == Behavior::Liquid || std::abs(atom.heading) <= 1;
    }

private:
    const MaterialTable& materials_;
    std::size_t last_id_;
};

void check_chunks(const Reader& reader, const WorldImage& image) {
    const AtomCheck atoms(*image.materials);
    const Rect bounds = Rect::sized({}, image.size);
    const bool closed = image.edges == Edges::Closed;
    const auto cells = std::make_unique<Cells>();
    std::set<std::pair<int, int>> seen;
    for (const auto& [chunk, is_plain] : image.pieces) {
        reader.require(chunk && chunks_of(bounds).grown(closed ? 0 : 1).contains(chunk->position) &&
                           seen.emplace(chunk->position.x, chunk->position.y).second,
                       "a chunk is out of place");
        chunk->unpack(*cells);
        bool sound = true;
        Rect{0, 0, chunk_size, chunk_size}.for_each([&](Point local) {
            const Atom atom = cells->get(local);
            const bool inside = bounds.contains(chunk->position * chunk_size + local);
            sound = sound &&
                    (inside ? atoms.passes(atom) : atom.material == (closed ? boundary_id : empty_id)) &&
                    (!is_plain || atom.is_plain());
        });
        reader.require(sound, "a chunk holds an atom that cannot be");
    }
}

bool is_sound(Body body, const WorldImage& image) {
    const Rect bounds = Rect::sized({}, image.size);
    const Point size = body.slots.size();
    const float reach = length(to_vec(size));
    if (size != body.atoms.size() || std::max(size.x, size.y) > Bodies::longest_side ||
        !body.slots.bounds().contains(body.placement.pivot) ||
        !bounds.grown(2 * Bodies::longest_side).contains(body.placement.origin) ||
        length(body.motion.position - to_vec(body.placement.origin)) > 2 || length(body.center) > reach ||
        body.inertia > body.mass * reach * reach || body.inertia < body.mass / 8)
        return false;

    body.place(body.placement);
    const AtomCheck atoms(*image.materials);
    bool sound = true;
    body.slots.bounds().for_each([&](Point local) {
        const Slot slot = body.slots[local];
        sound = sound && atoms.passes(body.atoms[local]) &&
                (slot != Slot::InGrid || bounds.contains(body.cells[local]));
    });
    const auto count = [&](Slot slot) { return std::ranges::count(body.slots.values(), slot); };
    return sound && body.hidden_count == count(Slot::Hidden) &&
           body.atom_count == body.hidden_count + count(Slot::InGrid);
}

bool is_sound(const Anchor& anchor, Rect bounds) {
    return (anchor.body == Anchor::terrain ? bounds : bounds.grown(2 * Bodies::longest_side))
        .contains(anchor.cell);
}

template <class List>
bool has_rising_ids(const List& list, int last_id) {
    const auto id_of = [](const auto& each) { return each.id; };
    return std::ranges::adjacent_find(list, std::greater_equal(), id_of) == list.end() &&
           (list.empty() || list.back().id <= last_id);
}

void check_bodies(const Reader& reader, const WorldImage& image) {
    const WorldState& state = image.state;
    const Rect bounds = Rect::sized({}, image.size);
    reader.require(state.bodies.size() <= Bodies::most_bodies && has_rising_ids(state.bodies, state.last_id) &&
                       has_rising_ids(state.joints, state.last_id) &&
                       std::ranges::count_if(state.bodies, &Body::is_player) <= 1,
                   "its bodies are out of order");
    for (const Body& body : state.bodies) reader.require(is_sound(body, image), "a body cannot be");
    for (const Joint& joint : state.joints)
        reader.require(joint.first.on_body() && joint.first.body != joint.second.body &&
                           is_sound(joint.first, bounds) && is_sound(joint.second, bounds) &&
                           length(joint.pivot_on_second) < 1e5F,
                       "a joint cannot be");
    if (state.grip)
        reader.require(state.grip->anchor.on_body() && is_sound(state.grip->anchor, bounds) &&
                           length(state.grip->target) < 1e5F,
                       "the hand cannot be");
}

}  // namespace

void check_soundness(const Reader& reader, const WorldImage& image) {
    check_chunks(reader, image);
    check_bodies(reader, image);
    const WorldState& state = image.state;
    const AtomCheck atoms(*image.materials);
    const Rect near = Rect::sized({}, image.size).grown(overhang);
    for (const Particle& particle : state.particles)
        reader.require(atoms.passes(particle.atom) && near.contains(cell_at(particle.position)),
                       "a particle cannot be");
    for (const Blast& blast : state.blasts)
        reader.require(near.contains(blast.center), "a blast is outside the world");
    for (const Point cut : state.cuts) reader.require(near.contains(cut), "a cut is outside the world");
    for (const Current& current : state.currents) reader.require(current.opening >= 0, "a current cannot be");
    reader.require(
        std::ranges::is_sorted(state.currents, {}, [](const Current& each) { return each.surface.x; }),
        "its currents are out of order");
    reader.require(Rect{-1, -1, 2, 2}.contains(state.steering), "the player's steering cannot be");
}

void check_soundness(const Reader& reader, const Clip& clip) {
    const AtomCheck atoms(*clip.materials);
    const Rect bounds = clip.atoms.bounds();
    reader.require(!bounds.empty() && clip.bodies.size() == bounds.size(), "a clip has a wrong size");
    reader.require(
        std::ranges::all_of(clip.atoms.values(), [&](const Atom& atom) { return atoms.passes(atom); }),
        "a clip holds an atom that cannot be");
    for (const ClipJoint& joint : clip.joints)
        reader.require(bounds.contains(joint.first) && bounds.contains(joint.second),
                       "a joint is outside its clip");
}

void check_soundness(const Reader& reader, const Command& command, const MaterialTable& materials) {
    const auto check = [&](const std::string& name) {
        reader.require(materials.find(name).has_value(), "a command names a material that the file lacks");
    };
    if (const auto* fill = std::get_if<Fill>(&command)) check(fill->material);
    if (const auto* draw = std::get_if<Draw>(&command)) {
        check(draw->replaces);
        for (const Patch& patch : draw->patches) check(patch.material);
    }
}

}  // namespace scree

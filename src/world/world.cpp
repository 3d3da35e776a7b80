#include "scree/world/world.hpp"

#include <utility>

namespace scree {

bool World::at_rest() const {
    bool is_lively = false;
    for (PersonId id = 0; const Person& each : people) {
        is_lively = is_lively || each.grip || (each.steering != Steering{} && !bodies.empty()) ||
                    (each.vitals ? !each.vitals->is_steady : player(id) != nullptr);
        ++id;
    }
    return awake_chunks() == 0 && particles.empty() && blasts.empty() && cuts.empty() && !is_lively &&
           blows.empty() && challenge.is_steady() && air.is_still() && structures.is_idle() &&
           std::ranges::none_of(
               bodies, [](const Body& body) { return body.awake || body.damaged || body.stress.urgency > 0; });
}

void World::adopt(std::shared_ptr<const MaterialTable> table, const Renaming& renaming) {
    const Translation convert(*materials, *table, renaming);
    for (const auto& chunk : grid.chunks())
        Rect{0, 0, chunk_size, chunk_size}.for_each([&](Point p) {
            if (chunk->cells.material(p) != empty_id) chunk->cells.set(p, convert(chunk->cells.get(p)));
        });
    for (Particle& particle : particles) particle.atom = convert(particle.atom);
    for (PlacedAtom& door : open_doors) door.atom = convert(door.atom);
    for (Person& each : people)
        if (each.vitals)
            for (Atom& atom : each.vitals->figure.values()) atom = convert(atom);

    for (Body& body : bodies) {
        body.atoms.bounds().for_each([&](Point local) { body.atoms[local] = convert(body.atoms[local]); });
        body.damaged = true;
    }

    std::erase_if(stopped_scripts, [&](const StoppedScript& stopped) {
        const Material* before = materials->catalogue()->find(stopped.material);
        const Material* after = table->catalogue()->find(stopped.material);
        return before == nullptr || after == nullptr || after->script.text() != before->script.text();
    });

    materials = std::move(table);
    grid.mark_all_dirty();
}

}  // namespace scree

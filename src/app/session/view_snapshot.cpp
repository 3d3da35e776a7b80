#include "app/session/view_snapshot.hpp"

#include <set>

namespace scree {

ViewSnapshot::ViewSnapshot(const Timeline& timeline, int selected_body)
    : world(timeline.world().materials, Grid(timeline.world().grid.size(), Edges::Open)),
      history_range(HistoryRange::of(timeline)) {
    const World& whole = timeline.world();
    world.tick = whole.tick;
    world.schedule = whole.schedule;
    world.structures.mode = whole.structures.mode;
    world.air.weather = whole.air.weather;
    world.open_doors = whole.open_doors;
    world.joints = whole.joints;
    world.people = whole.people;
    world.stopped_scripts = whole.stopped_scripts;
    world.challenge = whole.challenge;

    std::set<int> shown{selected_body};
    for (const Person& person : whole.people)
        if (person.grip) shown.insert(person.grip->anchor.body);
    for (const Joint& joint : whole.joints) {
        shown.insert({joint.first.body, joint.second.body});
        if (!joint.wire) continue;
        shown.insert(joint.wire->body);
        if (const Point cell = whole.cell_of(*joint.wire); whole.grid.bounds().contains(cell))
            world.grid.set(cell, whole.grid.get(cell));
    }
    std::ranges::copy_if(whole.bodies, std::back_inserter(world.bodies),
                         [&](const Body& body) { return body.is_player || shown.contains(body.id); });
}

}  // namespace scree

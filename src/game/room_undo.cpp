#include "game/room_undo.hpp"

#include "game/drawing.hpp"
#include "scree/game/challenge_rules.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {
namespace {

using Edit = ActionRecord::Edit;

std::pair<int, int> row_order(Point cell) {
    return {cell.y, cell.x};
}

std::pair<int, int> order_of(const Edit& edit) {
    return row_order(edit.cell());
}

MaterialId terrain_at(const World& world, Point cell) {
    return world.is_terrain(cell) ? world.grid.material(cell) : empty_id;
}

/// Whether all that a command does is to make or erase solids, bodies and joints.
bool is_reversible(const Command& command, const MaterialTable& materials) {
    const auto* draw = std::get_if<Draw>(&command);
    if (draw == nullptr) return std::holds_alternative<Join>(command);
    return std::ranges::none_of(draw->patches, [&](const Patch& patch) {
        return materials[materials.id_of(patch.material)].is_movable();
    });
}

std::uint8_t index_in(ActionRecord& record, const std::string& material) {
    const auto found = std::ranges::find(record.materials, material);
    if (found != record.materials.end()) return static_cast<std::uint8_t>(found - record.materials.begin());
    if (record.materials.size() > UINT8_MAX) return 0;
    record.materials.push_back(material);
    return static_cast<std::uint8_t>(record.materials.size() - 1);
}

/// Merges later edits into earlier ones. A cell in both keeps what it first had, and takes what it last got.
std::vector<Edit> merged(const std::vector<Edit>& earlier, const std::vector<Edit>& later) {
    std::vector<Edit> both;
    std::ranges::merge(earlier, later, std::back_inserter(both), {}, order_of, order_of);
    std::vector<Edit> edits;
    for (const Edit& edit : both) {
        if (!edits.empty() && edits.back().cell() == edit.cell())
            edits.back().after = edit.after;
        else
            edits.push_back(edit);
    }
    return edits;
}

/// Removes cells from a person's records, because they are somebody else's work now.
void disown_cells(Person& person, const std::vector<Edit>& taken) {
    for (std::shared_ptr<const ActionRecord>& record : person.actions) {
        const auto is_recorded = [&](const Edit& edit) {
            return std::ranges::binary_search(record->edits, order_of(edit), {}, order_of);
        };
        if (std::ranges::none_of(taken, is_recorded)) continue;
        ActionRecord rest = *record;
        rest.edits.clear();
        std::ranges::set_difference(record->edits, taken, std::back_inserter(rest.edits), {}, order_of,
                                    order_of);
        rest.has_lasting_part = true;
        record = std::make_shared<const ActionRecord>(std::move(rest));
    }
}

void drop_oldest_records(Person& person) {
    std::size_t edits = 0;
    for (const auto& record : person.actions) edits += record->edits.size();
    while (person.actions.size() > Person::most_actions || edits > Person::most_edits) {
        edits -= person.actions.front()->edits.size();
        person.actions.erase(person.actions.begin());
    }
}

void refund(World& world, std::string_view name, int amount) {
    if (!world.challenge.binds_player() || !world.challenge.budget) return;
    for (std::vector<Allowance>* list : {&world.challenge.budget->materials, &world.challenge.budget->tools})
        if (Allowance* allowance = find_allowance(*list, name)) return allowance->spend(-amount);
}

bool is_locked_against_player(const World& world, Rect area) {
    return world.challenge.binds_player() && world.challenge.is_locked(area);
}

/// Puts back what a cell had before an edit. Returns false if the cell is no longer as the edit left it.
bool revert(const Edit& edit, const ActionRecord& record, World& world, const Random& random) {
    const MaterialTable& materials = *world.materials;
    const Point cell = edit.cell();
    const std::optional<MaterialId> before = materials.find(record.materials[edit.before]);
    if (!before || !world.grid.bounds().contains(cell) || world.grid.is_owned(cell)) return false;
    const MaterialId now = world.grid.material(cell);
    if (edit.after == 0 ? !materials.bands().is_airy(now) : materials[now].name != record.materials[edit.after])
        return false;
    if (now == *before) return true;
    if (world.challenge.binds_player() && !admit_cell(world, cell, *before)) return false;

    Random cell_random = random.at(cell, Purpose::Paint);
    Atom atom = materials.make(*before, cell_random);
    if (*before != empty_id) atom.shade = patterned_shade(materials[*before].pattern, cell, atom.shade);
    if (*before != empty_id && edit.paint) atom.paint(edit.paint);
    if (*before == empty_id) note_erasure(world, cell);
    world.grid.set(cell, atom);
    note_redrawn(world, Rect::sized(cell, {1, 1}));
    return true;
}

// These two return whether all was removed.

bool remove_joints(const ActionRecord& record, World& world, Bodies& bodies) {
    bool is_whole = true;
    for (const int id : record.joints) {
        const Joint* joint = world.find_joint(id);
        if (joint == nullptr ||
            is_locked_against_player(world, Rect::sized(world.cell_of(joint->first), {1, 1}))) {
            is_whole = false;
            continue;
        }
        refund(world, name_of(joint->kind), 1);
        bodies.unjoin(id);
    }
    return is_whole;
}

bool remove_bodies(Author author, World& world, Bodies& bodies) {
    bool is_whole = true;
    std::vector<int> ids;
    for (const Body& body : world.bodies) {
        if (body.author != author) continue;
        if (is_locked_against_player(world, body.footprint)) {
            is_whole = false;
            continue;
        }
        ids.push_back(body.id);
        body.slots.bounds().for_each([&](Point local) {
            if (has_atom(body.slots[local]))
                refund(world, (*world.materials)[body.atoms[local].material].name, 1);
        });
    }
    if (!ids.empty()) refund(world, "body", 1);
    for (const int id : ids) bodies.remove(id);
    return is_whole;
}

}  // namespace

ActionRecorder::ActionRecorder(const Order& order, World& world)
    : order_(order), world_(world), last_id_before_(world.last_id) {
    // A command that goes through more cells than this is not followed, and so stays.
    constexpr std::int64_t most_cells = 3'000'000;
    if (order.role == Order::Role::Unrecorded) return;
    Person& person = world.people[order.person];
    if (order.role == Order::Role::BeginsAction || person.actions.empty()) {
        person.last_action = person.last_action % Author::largest_action + 1;
        person.actions.push_back(
            std::make_shared<const ActionRecord>(ActionRecord{.number = person.last_action}));
    }
    action_ = person.actions.back()->number;

    const Command& command = order.command;
    const Rect bounds = world.grid.bounds();
    const bool edits_area =
        std::visit([]<class Kind>(const Kind&) { return is_any_of<Kind, Fill, Paste, Cut, Convert>; }, command);
    if (work_of(command, world) > most_cells) return;
    if (edits_area) area_of(command, bounds).for_each([&](Point cell) { note_cell(cell); });
    const auto* draw = std::get_if<Draw>(&command);
    if (draw == nullptr) return;
    for (const Patch& patch : draw->patches)
        for_each_cell(patch.shape, bounds, [&](Point cell) { note_cell(cell); });
    std::ranges::sort(cells_, {}, [](const Before& each) { return row_order(each.cell); });
    cells_.erase(std::ranges::unique(cells_, {}, &Before::cell).begin(), cells_.end());
}

void ActionRecorder::note_cell(Point cell) {
    Before& before = cells_.emplace_back(Before{cell, terrain_at(world_, cell)});
    if (before.terrain == empty_id) return;
    if (const Atom atom = world_.grid.get(cell); atom.is_painted()) before.paint = atom.extras.tint;
}

void ActionRecorder::list_edits(ActionRecord& record) {
    // A stroke claims the solids that it draws over, even if they were of its own material.
    MaterialSet claimed;
    if (const auto* draw = std::get_if<Draw>(&order_.command))
        for (const Patch& patch : draw->patches) claimed.insert(world_.materials->id_of(patch.material));
    claimed.erase(empty_id);

    std::array<std::optional<std::uint8_t>, 256> indices;
    const auto index_of = [&](MaterialId id) {
        return indices[id] ? *indices[id] : indices[id].emplace(index_in(record, (*world_.materials)[id].name));
    };
    std::vector<Edit> edits;
    for (const auto& [cell, before, paint] : cells_)
        if (const MaterialId after = terrain_at(world_, cell); before != after || claimed.contains(after))
            edits.push_back({static_cast<std::int16_t>(cell.x), static_cast<std::int16_t>(cell.y),
                             index_of(before), index_of(after), paint});
    for (Person& other : world_.people)
        if (&other != &world_.people[order_.person]) disown_cells(other, edits);
    record.edits = merged(record.edits, edits);
}

void ActionRecorder::finish() {
    // The command may have made the world forget its author.
    if (action_ == 0 || order_.person >= world_.people.size()) return;
    Person& person = world_.people[order_.person];
    if (person.actions.empty()) return;
    ActionRecord record = *person.actions.back();
    list_edits(record);
    for (const Joint& joint : world_.joints)
        if (joint.id > last_id_before_) record.joints.push_back(joint.id);
    record.has_lasting_part = record.has_lasting_part || !is_reversible(order_.command, *world_.materials);
    if (record.edits.size() > Person::most_edits) record = {.number = record.number, .has_lasting_part = true};
    person.actions.back() = std::make_shared<const ActionRecord>(std::move(record));
    drop_oldest_records(person);
}

std::string undo_action(World& world, Bodies& bodies, PersonId person, Random random) {
    auto& actions = world.people[person].actions;
    if (actions.empty()) return "there is nothing of yours to undo.";
    const std::shared_ptr<const ActionRecord> record = std::move(actions.back());
    actions.pop_back();

    bool is_whole = remove_joints(*record, world, bodies) && !record->has_lasting_part;
    is_whole = remove_bodies({person, record->number}, world, bodies) && is_whole;
    for (const Edit& edit : record->edits) is_whole = revert(edit, *record, world, random) && is_whole;
    return is_whole ? "" : "what has moved, or has been changed by others, stays as it is.";
}

}  // namespace scree

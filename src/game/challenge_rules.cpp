#include "scree/game/challenge_rules.hpp"

#include <fmt/format.h>

namespace scree {
namespace {

/// What a challenge must permit for a command to be allowed.
struct Demand {
    std::string_view tool;  ///< The budget's tool that the command uses. It is empty if the command is free.
    Rect area;              ///< The command is refused if any of this area is locked.
    bool is_barred = false;
    bool needs_a_use = true;  ///< Whether the tool must have a use left, in addition to being allowed.
    Rect fed;                 ///< The cell that a dynamo would feed. It must not be locked either.
};

Rect box_at(Point cell, int radius = 0) {
    return Rect::sized(cell, {1, 1}).grown(std::min(radius, Grid::largest_side));
}

Rect fed_by(JointKind kind, std::optional<Point> wire) {
    return kind == JointKind::Dynamo && wire ? box_at(*wire) : Rect{};
}

struct Demands {
    const World& world;

    Demand operator()(const Draw& draw) const {
        return {!draw.body ? "" : draw.body->is_player ? "player" : "body"};
    }
    Demand operator()(const Join& join) const {
        return {.tool = name_of(join.kind), .area = box_at(join.first), .fed = fed_by(join.kind, join.wire)};
    }
    Demand operator()(const Adjust& adjust) const { return on_joint(adjust.joint); }
    Demand operator()(const Rewire& rewire) const {
        Demand demand = on_joint(rewire.joint);
        if (const Joint* joint = world.find_joint(rewire.joint)) demand.fed = fed_by(joint->kind, rewire.wire);
        return demand;
    }
    Demand operator()(const Remount& remount) const { return on_joint(remount.joint); }
    Demand operator()(const Unjoin& unjoin) const { return on_joint(unjoin.joint); }
    Demand operator()(const Grab& grab) const { return {"grab", box_at(grab.cell, Bodies::hand_reach)}; }
    Demand operator()(const Freeze& freeze) const { return on_body(freeze.body); }
    Demand operator()(const Remove& remove) const { return on_body(remove.body); }
    Demand operator()(const Arrange& arrange) const {
        Demand demand = on_body(arrange.body);
        // The area covers the whole way, so that the body cannot be moved through a locked area either.
        if (!demand.area.empty() && world.grid.bounds().contains(cell_at(arrange.center)))
            demand.area = demand.area.joined(
                box_at(cell_at(arrange.center), std::min(demand.area.width(), demand.area.height()) / 2));
        return demand;
    }
    Demand operator()(const Warm& warm) const {
        return {warm.degrees > 0 ? "heat" : "cool", box_at(warm.area.center, warm.area.radius)};
    }
    Demand operator()(const Push& push) const { return {"push", box_at(push.area.center, push.area.radius)}; }
    Demand operator()(const Gust& gust) const { return {"air", box_at(gust.cell)}; }
    Demand operator()(const Blast& blast) const { return {"blast", box_at(blast.center)}; }
    template <class Other>
    Demand operator()(const Other& /*other*/) const {
        return {.is_barred = std::same_as<Other, Fill> || std::same_as<Other, Paste> ||
                             std::same_as<Other, Cut> || std::same_as<Other, Convert> ||
                             std::same_as<Other, Clear> || std::same_as<Other, Weather> ||
                             std::same_as<Other, SetStructures>};
    }

    Demand on_joint(int id) const {
        const Joint* joint = world.find_joint(id);
        if (joint == nullptr) return {};
        return {
            .tool = name_of(joint->kind), .area = box_at(world.cell_of(joint->first)), .needs_a_use = false};
    }
    Demand on_body(int id) const {
        const Body* body = world.find_body(id);
        return {"arrange", body != nullptr ? body->footprint : Rect{}};
    }
};

std::string shortage(const std::vector<Allowance>& list, std::string_view name, bool needs_a_use) {
    const Allowance* allowance = find_allowance(list, name);
    if (allowance == nullptr) return fmt::format("This challenge does not allow {}.", name);
    return needs_a_use && allowance->left() == 0 ? fmt::format("The budget has no {} left.", name) : "";
}

}  // namespace

int count_in(const Grid& grid, const MaterialSet& materials, Rect area, bool only_live) {
    area = area.clipped_to(grid.bounds());
    if (area.empty()) return 0;
    int count = 0;
    chunks_of(area).for_each([&](Point position) {
        const Cells& cells = grid.chunk(position).cells;
        const Rect part = Rect::sized(area.corner() - position * chunk_size, area.size())
                              .clipped_to({0, 0, chunk_size, chunk_size});
        for (int y = part.top; y < part.bottom; ++y) {
            const std::uint8_t* ids = cells.row(material_plane, y);
            const std::uint8_t* states = cells.row(state_plane, y);
            for (int x = part.left; x < part.right; ++x)
                count +=
                    materials.contains(ids[x]) && (!only_live || Atom{.state = states[x]}.mode() == Mode::Live)
                        ? 1
                        : 0;
        }
    });
    return count;
}

int count_toward(const Goal& goal, const World& world) {
    MaterialSet wanted;
    if (const std::optional<MaterialId> id = world.materials->find(goal.material)) wanted.insert(*id);
    return count_in(world.grid, wanted, goal.area, goal.live);
}

void set_challenge(World& world, Challenge challenge) {
    challenge.ticks_held = 0;
    for (Goal& goal : challenge.goals) goal.count = -1;
    const Challenge& before = world.challenge;
    const bool starts_over =
        challenge.script.code.text() != before.script.code.text() || (before.is_draft && !challenge.is_draft);
    if (starts_over) {
        std::erase_if(challenge.signs,
                      [&](const Sign& sign) { return std::ranges::count(before.script.signs, sign.cell) > 0; });
        std::erase_if(challenge.locked,
                      [&](Rect area) { return std::ranges::count(before.script.locked, area) > 0; });
    }
    challenge.script = starts_over ? SceneScript{challenge.script.code} : before.script;
    world.challenge = std::move(challenge);
}

void declare_win(World& world) {
    Challenge& challenge = world.challenge;
    if (!challenge.is_open_to_a_verdict()) return;
    challenge.ticks_held = Challenge::ticks_to_hold;
    const Rect area = challenge.goals.empty() ? world.grid.bounds() : challenge.goals.front().area;
    world.events.push_back({.kind = Event::Kind::Win, .cell = area.corner(), .amount = 1});
}

void judge_goals(World& world) {
    Challenge& challenge = world.challenge;
    for (Goal& goal : challenge.goals)
        if (goal.count < 0 || world.grid.is_disturbed(goal.area)) goal.count = count_toward(goal, world);
    if (challenge.goals.empty() || challenge.is_won()) return;
    if (!challenge.is_open_to_a_verdict() || !std::ranges::all_of(challenge.goals, &Goal::holds))
        challenge.ticks_held = 0;
    else if (challenge.ticks_held + 1 < Challenge::ticks_to_hold)
        ++challenge.ticks_held;
    else
        declare_win(world);
}

std::string refusal(const Command& command, const World& world) {
    const Challenge& challenge = world.challenge;
    if (!challenge.binds_player()) return "";
    const Demand demand = std::visit(Demands{world}, command);
    if (demand.is_barred) return "A challenge does not allow that.";
    if (challenge.is_locked(demand.area) || challenge.is_locked(demand.fed)) return "That area is locked.";
    if (!challenge.budget) return "";
    if (!demand.tool.empty())
        if (std::string cause = shortage(challenge.budget->tools, demand.tool, demand.needs_a_use);
            !cause.empty())
            return cause;
    if (const auto* spray = std::get_if<Spray>(&command))
        return shortage(challenge.budget->materials, spray->material, true);
    const auto* draw = std::get_if<Draw>(&command);
    if (draw == nullptr || draw->patches.empty() || draw->patches.front().material == "empty") return "";
    return demand.tool == "player"
               ? ""
               : shortage(challenge.budget->materials, draw->patches.front().material, true);
}

bool admit_cell(World& world, Point cell, MaterialId id) {
    const MaterialTable& materials = *world.materials;
    const MaterialId old = world.grid.material(cell);
    if (world.challenge.is_locked(cell)) return false;
    if (!world.challenge.budget) return true;
    if (old == id) return false;

    Budget& budget = *world.challenge.budget;
    Allowance* supply = find_allowance(budget.materials, materials[id].name);
    Allowance* replaced = find_allowance(budget.materials, materials[old].name);
    const bool is_own = replaced != nullptr && replaced->used > 0 && materials[old].is_solid();
    const bool crosses = materials[id].behavior == Behavior::Crossing && materials[old].conducts;
    const bool gives_way =
        id != empty_id && (materials.bands().is_airy(old) || materials.bands().is_liquid(old) || crosses);
    if (id != empty_id && (supply == nullptr || supply->left() == 0)) return false;
    if (!is_own && !gives_way && find_allowance(budget.tools, "erase") == nullptr) return false;
    if (id != empty_id) supply->spend();
    if (is_own) replaced->spend(-1);
    return true;
}

Expense::Expense(const Command& command, const World& world)
    : tool_(std::visit(Demands{world}, command).tool),
      is_for_joint_(std::ranges::count(joint_names, tool_) > 0),
      joints_before_(world.joints.size()),
      particles_before_(world.particles.size()) {
    if (const auto* spray = std::get_if<Spray>(&command)) material_ = spray->material;
}

void Expense::pay(World& world) const {
    if (!world.challenge.budget) return;
    Budget& budget = *world.challenge.budget;
    // A joint tool is charged for one joint if the number of joints rose, and refunded one if it fell. So a
    // joint that found no body costs nothing, and the gears that go with a deleted axle do not add to its
    // refund.
    if (Allowance* tool = find_allowance(budget.tools, tool_))
        tool->spend(
            is_for_joint_ ? sign(static_cast<int>(world.joints.size()) - static_cast<int>(joints_before_)) : 1);
    if (Allowance* material = find_allowance(budget.materials, material_))
        material->spend(static_cast<int>(world.particles.size() - particles_before_));
}

}  // namespace scree

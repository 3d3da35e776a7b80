#include "files/scenes/challenge_reader.hpp"

#include <fmt/format.h>

#include "files/text/script_files.hpp"
#include "scree/game/scene_values.hpp"

namespace scree {
namespace {

using namespace scene_values;

std::vector<const Value*> few_items(const Value* list) {
    if (list == nullptr) return {};
    std::vector<const Value*> items = list->items();
    if (items.size() > Challenge::most_of_each)
        list->refuse(fmt::format("has more than {}. Remove some.", Challenge::most_of_each));
    return items;
}

Rect area_within(const Value& value, Rect world) {
    const Rect area = box(value).clipped_to(world);
    if (area.empty()) value.refuse("has no cell in the world. Move it, or give it a size.");
    return area;
}

Goal read_goal(const Value& table, Rect world, const Catalogue& materials) {
    Fields fields(table);
    fields.find("material");
    fields.find("rect");
    const Value* least = fields.find("at_least");
    const Value* most = fields.find("at_most");
    const Value* live = fields.find("live");
    const Value* keep = fields.find("keep");
    const Value* needs = fields.find("needs");
    fields.finish();

    Goal goal{material_name(fields.require("material", "\"water\""), materials),
              area_within(fields.require("rect", "[0, 50, 64, 14]"), world)};
    if (least == nullptr && most == nullptr)
        table.refuse("has a goal that asks nothing. Give it 'at_least' or 'at_most'.");
    if (least != nullptr) goal.at_least = least->whole(0, Goal::unbounded);
    if (most != nullptr) goal.at_most = most->whole(goal.at_least, Goal::unbounded);
    if (const int cells = goal.area.width() * goal.area.height(); goal.at_least > cells)
        least->refuse(fmt::format("is more than the {} cells of its rect. Lower it.", cells));
    goal.live = live != nullptr && live->flag();
    goal.keep = keep != nullptr && keep->flag();
    if (needs != nullptr) goal.needs = material_name(*needs, materials);
    return goal;
}

/// Reads a table of a budget, in which each name has a count, or `true` for no limit.
std::vector<Allowance> read_allowances(const Value* table, auto name_of_entry) {
    std::vector<Allowance> list;
    if (table == nullptr) return list;
    for (const Value& entry : table->entries()) {
        const Value key{.kind = Value::Kind::Text, .key = table->key, .place = entry.place, .words = entry.key};
        const std::string name = name_of_entry(key);
        if (entry.kind != Value::Kind::Flag)
            list.push_back({name, entry.whole(0, Allowance::unlimited / 2)});
        else if (entry.flag())
            list.push_back({name});
    }
    return list;
}

Budget read_budget(const Value& table, const Catalogue& materials) {
    Fields fields(table);
    const Value* allowed = fields.find("materials");
    const Value* tools = fields.find("tools");
    fields.finish();
    return {read_allowances(allowed, [&](const Value& key) { return material_name(key, materials); }),
            read_allowances(tools, [](const Value& key) {
                return std::string(tool_names[key.choice({tool_names.begin(), tool_names.end()})]);
            })};
}

Sign read_sign(const Value& table, Rect world) {
    Fields fields(table);
    fields.find("at");
    fields.find("text");
    fields.finish();
    const Value& at = fields.require("at", "[40, 20]");
    const Value& text = fields.require("text", "\"Pour here\"");
    if (!world.contains(point(at))) at.refuse("is outside the world. Move it.");
    if (text.text().size() > Sign::longest)
        text.refuse(fmt::format("is longer than {} bytes. Shorten it.", Sign::longest));
    return {point(at), text.text()};
}

}  // namespace

Challenge ChallengeReader::read(Rect world, const Catalogue& materials) const {
    Challenge challenge;
    for (const Value* goal : few_items(goals_)) challenge.goals.push_back(read_goal(*goal, world, materials));
    for (const Value* sign : few_items(signs_)) challenge.signs.push_back(read_sign(*sign, world));
    if (budget_ != nullptr) challenge.budget = read_budget(*budget_, materials);
    const bool is_one_rect = locked_ != nullptr && !locked_->children.empty() &&
                             locked_->children.front().kind == Value::Kind::Number;
    for (const Value* area : is_one_rect ? std::vector{locked_} : few_items(locked_))
        challenge.locked.push_back(area_within(*area, world));
    if (script_ != nullptr) challenge.script.code = script_from(*script_);
    if (const std::optional<ScriptError> error = scene_script_error(challenge.script.code))
        throw InputError(place_of(*error, challenge.script.code), describe(*error, ""));
    return challenge;
}

}  // namespace scree

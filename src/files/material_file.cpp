#include "scree/files/material_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "files/document.hpp"
#include "files/text.hpp"
#include "scree/base/embedded.hpp"
#include "scree/files/disk.hpp"

namespace scree {
namespace {

constexpr int longest_time = 1'000'000;  // ticks

// One overload for each kind of field. Numbers also take their range.

void read(const Value& value, bool& flag) {
    flag = value.flag();
}

void read(const Value& value, std::string& text) {
    text = value.text();
}

void read(const Value& value, Chance& chance) {
    chance = Chance(value.number(0, 1));
}

void read(const Value& value, Heat& heat) {
    heat = to_heat(value.number(coldest_celsius, hottest_celsius));
}

void read(const Value& value, std::optional<Heat>& heat) {
    read(value, heat.emplace());
}

void read(const Value& value, double& number, double low, double high) {
    number = value.number(low, high);
}

void read(const Value& value, int& number, int low, int high) {
    number = value.whole(low, high);
}

void read(const Value& value, MaterialRef& reference) {
    reference = {value.name(), value.place};
}

void read(const Value& value, Selector& selector) {
    selector = {value.name(), value.place};
}

void read(const Value& value, std::vector<std::string>& names) {
    names.clear();
    for (const Value* item : value.items()) names.push_back(item->name());
}

/// A name, or a table of names and their shares.
void read(const Value& value, Products& products) {
    products.shares.clear();
    if (value.kind != Value::Kind::Table)
        return products.shares.push_back({{value.name(), value.place}, Chance(1)});
    double total = 0;
    for (const Value& share : value.entries()) {
        total += share.number(0, 1);
        products.shares.push_back({{normalize_name(share.key), share.place}, Chance(share.amount)});
    }
    constexpr double rounding = 1e-6;
    if (total > 1 + rounding)
        value.refuse(fmt::format("has shares that add up to {:g}. Keep them within 1.", total));
    // Shares that make a whole must leave no sliver in which an atom vanishes.
    if (total > 1 - rounding) products.shares.back().chance = Chance(1);
}

Color color_of(const Value& value) {
    std::string digits = value.name();
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    unsigned rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
        value.refuse(fmt::format("is '{}', but must be written like \"#33cc55\".", value.words));
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
}

/// One color gets a slightly darker one to go with it, so that grains can be told apart.
void read(const Value& value, std::array<Color, 2>& colors) {
    if (value.kind == Value::Kind::List && value.children.size() != 1) {
        const auto& ends = value.tuple(R"(["#lighter", "#darker"])");
        colors = {color_of(ends[0]), color_of(ends[1])};
        return;
    }
    const Color color = color_of(*value.items().front());
    const auto darker = [](int channel) { return static_cast<std::uint8_t>(channel * 7 / 8); };
    colors = {color, {darker(color.red), darker(color.green), darker(color.blue)}};
}

void read(const Value& value, Behavior& behavior) {
    behavior = static_cast<Behavior>(1 + value.choice({behavior_names.begin() + 1, behavior_names.end()}));
}

/// Reads each key that a table has into its field.
class Form : public Fields {
public:
    using Fields::Fields;

    template <class Field, class... Range>
    void field(const std::string& key, Field& target, Range... range) {
        if (const Value* value = find(key)) read(*value, target, range...);
    }
};

void read_state_change(const Value* value, std::optional<StateChange>& change, bool cooling) {
    if (value == nullptr) return;
    if (value->kind == Value::Kind::Flag && !value->flag()) return change.reset();
    const bool is_new = !change;
    StateChange& target = is_new ? change.emplace() : *change;
    Form form(*value);
    form.field("at", target.at);
    form.field("into", target.into);
    form.field("latent_heat", target.latent_heat, 0.0, 1e4);
    if (cooling) form.field("remembers", target.remembers);
    form.finish();
    if (!is_new) return;
    form.require("at", "100");
    form.require("into", "\"steam\"");
}

void read_fire(Form& form, Material& material) {
    Burning& burning = material.burning;
    form.field("flammability", burning.flammability);
    form.field("ignites_at", burning.ignites_at);
    form.field("burn_time", burning.ticks, 1, longest_time);
    form.field("burn_temperature", burning.heat);
    form.field("burns_into", burning.into);
    form.field("burns_under_water", burning.under_water);
    form.field("flame", burning.flame);
    form.field("embers", burning.embers);
    form.field("explosion", burning.explosion, 0, 10'000);
    form.field("ignites", material.ignites);
    form.field("douses", material.douses);
}

void read_heat(Form& form, Material& material) {
    form.field("temperature", material.heat);
    form.field("thermostat", material.thermostat);
    form.field("conductivity", material.conductivity, 0.0, 1e4);
    form.field("heat_capacity", material.heat_capacity, 10.0, 1e5);
    read_state_change(form.find("when_hot"), material.when_hot, false);
    read_state_change(form.find("when_cold"), material.when_cold, true);
}

void read_circuit(Form& form, Material& material) {
    form.field("conducts", material.conducts);
    form.field("conducts_above", material.conducts_above);
    form.field("powers", material.powers);
    form.field("lamp", material.lamp);
    form.field("spark_heating", material.spark_heating, 0, 1000);
    if (material.conducts_above || material.lamp || material.behavior == Behavior::Switch)
        material.conducts = true;
}

void read_life(Form& form, Material& material) {
    form.field("lifetime", material.lifetime, 0, longest_time);
    form.field("decays_into", material.decays_into);
    form.field("seeks", material.seeks);
    form.field("moves_through", material.moves_through);
    form.field("stem", material.growth.stem);
    form.field("tip", material.growth.tip);
    form.field("crown", material.growth.crown, 0, 12);
    form.field("height", material.growth.height, 1, 250);
    form.field("branching", material.growth.branching);
}

Material& entry_for(const Value& table, MaterialLibrary& library) {
    const std::string name = normalize_name(table.key);
    if (name.empty() || name == "empty") table.refuse("cannot be the name of a material. Choose another.");
    const auto found = std::ranges::find(library.materials, name, &Material::name);
    if (found != library.materials.end()) return *found;
    if (library.materials.size() == MaterialTable::most_materials)
        table.refuse(
            fmt::format("is one too many: a world can have {} materials.", MaterialTable::most_materials));
    return library.materials.emplace_back(Material{.name = name, .place = table.place});
}

void read_material(const Value& table, MaterialLibrary& library) {
    Material& material = entry_for(table, library);
    Form form(table);
    form.field("description", material.description);
    form.field("category", material.category);
    form.field("tags", material.tags);
    form.field("color", material.colors);
    form.field("glow", material.glow, 0.0, 1.0);
    form.field("behavior", material.behavior);
    form.field("density", material.density, 0.001, 1e6);
    form.field("spread", material.spread);
    form.field("repose", material.repose, 18, 63);
    form.field("hardness", material.hardness, 0, 1000);
    form.field("friction", material.friction, 0.0, 2.0);
    form.field("bounce", material.bounce, 0.0, 0.95);
    form.field("indestructible", material.indestructible);
    form.field("shatters_into", material.shatters_into);
    read_heat(form, material);
    read_fire(form, material);
    read_circuit(form, material);
    read_life(form, material);
    form.finish();
    material.category = normalize_name(material.category);
    if (material.when_hot && material.when_cold && material.when_cold->at > material.when_hot->at)
        table.refuse("has 'when_cold' at a higher temperature than 'when_hot'. Swap them.");
}

Reaction read_reaction(const Value& table) {
    Reaction reaction;
    Form form(table);
    form.find("between");
    form.find("into");
    form.field("chance", reaction.chance);
    form.field("emits", reaction.emits);
    form.field("temperature", reaction.heat);
    form.field("hotter_than", reaction.hotter_than);
    form.field("resting_on", reaction.resting_on);
    form.field("charged", reaction.charged);
    form.finish();

    const auto& between = form.require("between", R"(["acid", "stone"])").tuple("[first, second]");
    const auto& into = form.require("into", R"(["empty", "smoke"])").tuple("[first, second]");
    for (std::size_t side = 0; side < 2; ++side) {
        read(between[side], reaction.between[side]);
        // Repeating the name or the tag leaves that side as it is.
        const bool kept =
            into[side].kind == Value::Kind::Text && into[side].name() == reaction.between[side].name;
        if (!kept) read(into[side], reaction.into[side].emplace());
    }
    return reaction;
}

}  // namespace

void parse_materials(std::string_view bytes, const std::string& file, MaterialLibrary& library) {
    const Value root = Value::parse(bytes, file);
    Fields fields(root);
    const Value* materials = fields.find("material");
    const Value* reactions = fields.find("reaction");
    fields.finish();
    if (materials != nullptr)
        for (const Value& table : materials->entries()) read_material(table, library);
    if (reactions != nullptr)
        for (const Value* table : reactions->items()) library.reactions.push_back(read_reaction(*table));
}

MaterialLibrary read_materials(std::span<const std::filesystem::path> files) {
    MaterialLibrary library;
    for (const EmbeddedFile& file : embedded_files())
        if (file.path.starts_with("assets/materials/"))
            parse_materials(file.contents, std::string(file.path), library);
    for (const std::filesystem::path& file : files)
        parse_materials(read_file(file, largest_text_file), file.string(), library);
    return library;
}

}  // namespace scree

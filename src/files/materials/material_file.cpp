#include "scree/files/materials/material_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "files/materials/first_release.hpp"
#include "files/text/document.hpp"
#include "scree/base/embedded.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/text/text.hpp"
#include "scree/world/material_keys.hpp"

namespace scree {
namespace {

/// `false` takes away what an earlier file gave.
bool is_false(const Value& value) {
    return value.kind == Value::Kind::Flag && !value.flag();
}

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
    is_false(value) ? heat.reset() : read(value, heat.emplace());
}

void read(const Value& value, double& number, double low, double high) {
    number = value.number(low, high);
}

void read(const Value& value, int& number, int low, int high) {
    number = value.whole(low, high);
}

void read(const Value& value, MaterialRef& reference) {
    reference = {is_false(value) ? "" : value.name(), value.place};
}

void read(const Value& value, Selector& selector) {
    selector = {is_false(value) ? "" : value.name(), value.place};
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
    if (total > 1 + Products::rounding)
        value.refuse(fmt::format("has shares that add up to {:g}. Keep them within 1.", total));
}

Color read_color(const Value& value) {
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
        colors = {read_color(ends[0]), read_color(ends[1])};
        return;
    }
    const Color color = read_color(*value.items().front());
    const auto darker = [](int channel) { return static_cast<std::uint8_t>(channel * 7 / 8); };
    colors = {color, {darker(color.red), darker(color.green), darker(color.blue)}};
}

void read(const Value& value, Behavior& behavior) {
    behavior = static_cast<Behavior>(1 + value.choice({behavior_names.begin() + 1, behavior_names.end()}));
}

void read(const Value& value, Pattern& pattern) {
    pattern = static_cast<Pattern>(value.choice({pattern_names.begin(), pattern_names.end()}));
}

/// Reads each key that a table has into its field.
class Form : public Fields {
public:
    using Fields::Fields;

    static void section(std::string_view /*title*/) {}

    template <class Field, class... Range>
    void field(const std::string& key, Field& target, Range... range) {
        if (const Value* value = find(key)) read(*value, target, range...);
    }

    void change(const std::string& key, std::optional<StateChange>& change, bool cooling) {
        const Value* value = find(key);
        if (value == nullptr) return;
        if (is_false(*value)) return change.reset();
        const bool is_new = !change;
        Form inner(*value);
        list_keys(inner, is_new ? change.emplace() : *change, cooling);
        inner.finish();
        if (!is_new) return;
        inner.require("at", "100");
        inner.require("into", "\"steam\"");
    }
};

constexpr std::string_view library_folder = "assets/materials/";

/// One of the program's own, whose name or place in the table a player's file may have had first.
bool gives_way(const Material& material) {
    return material.place.file.starts_with(library_folder) && !was_in_first_release(material.name);
}

void make_room(const Value& table, std::vector<Material>& materials) {
    if (materials.size() < MaterialTable::most_materials) return;
    const auto spare = std::find_if(materials.rbegin(), materials.rend(), gives_way);
    if (spare == materials.rend())
        table.refuse(
            fmt::format("is one too many: a world can have {} materials.", MaterialTable::most_materials));
    materials.erase(std::next(spare).base());
}

Material base_named(const Value& base, const MaterialLibrary& library) {
    const auto found = std::ranges::find(library.materials, base.name(), &Material::name);
    if (found != library.materials.end()) return *found;
    std::vector<std::string> known;
    known.reserve(library.materials.size());
    for (const Material& material : library.materials) known.push_back(material.name);
    base.refuse(fmt::format("is '{}', which has not been defined. {}", base.name(),
                            suggestion(base.name(), known, "Define it first.")));
}

Material& entry_for(const Value& table, const Value* base, MaterialLibrary& library) {
    const std::string name = normalize_name(table.key);
    if (name.empty() || name == "empty") table.refuse("cannot be the name of a material. Choose another.");
    const auto found = std::ranges::find(library.materials, name, &Material::name);
    if (found != library.materials.end() && base == nullptr && !gives_way(*found)) return *found;

    Material fresh = base != nullptr ? base_named(*base, library) : Material{};
    fresh.name = name;
    fresh.place = table.place;
    if (found != library.materials.end()) return *found = std::move(fresh);
    make_room(table, library.materials);
    return library.materials.emplace_back(std::move(fresh));
}

void read_material(const Value& table, MaterialLibrary& library) {
    Form form(table);
    Material& material = entry_for(table, form.find("base"), library);
    list_keys(form, material);
    form.finish();
    if (material.conducts_above || material.lamp || always_conducts(material.behavior))
        material.conducts = true;

    material.category = normalize_name(material.category);
    if (material.when_hot && material.when_cold && material.when_cold->at > material.when_hot->at)
        table.refuse("has 'when_cold' at a higher temperature than 'when_hot'. Swap them.");
}

Reaction read_reaction(const Value& table) {
    Reaction reaction;
    Form form(table);
    form.find("between");
    form.find("into");
    list_keys(form, reaction);
    form.finish();

    const auto& between = form.require("between", R"(["acid", "stone"])").tuple("[first, second]");
    const auto& into = form.require("into", R"(["empty", "smoke"])").tuple("[first, second]");
    for (std::size_t side = 0; side < 2; ++side) {
        reaction.between[side] = {between[side].name(), between[side].place};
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
        if (file.path.starts_with(library_folder))
            parse_materials(file.contents, std::string(file.path), library);
    for (const std::filesystem::path& file : files)
        parse_materials(read_file(file, largest_text_file), file.string(), library);
    return library;
}

bool is_material_file(const std::filesystem::path& path) {
    try {
        const Value root = Value::parse(read_file(path, largest_text_file), path.string());
        Fields fields(root);
        return fields.find("size") == nullptr &&
               (fields.find("material") != nullptr || fields.find("reaction") != nullptr);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace scree

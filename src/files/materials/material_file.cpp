#include "scree/files/materials/material_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "files/materials/material_tables.hpp"
#include "files/text/script_files.hpp"
#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/materials/material_keys.hpp"
#include "scree/world/scripts.hpp"

namespace scree {
namespace {

/// Returns whether a value is `false`, with which a file unsets a key that an earlier file gave.
bool is_false(const Value& value) {
    return value.kind == Value::Kind::Flag && !value.flag();
}

// `read` has an overload for each type of field. Those for numbers also take the allowed range.

void read(const Value& value, bool& flag) {
    flag = value.flag();
}

void read(const Value& value, std::string& text) {
    text = value.text();
}

void read(const Value& value, Script& script) {
    script = script_from(value);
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

/// Products are written as one name, or as a table of names and their shares.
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

/// If only one color is given, the second is a slightly darker one, so that grains can be told apart.
void read(const Value& value, std::array<Color, 2>& colors) {
    if (value.kind == Value::Kind::List && value.children.size() != 1) {
        const auto& ends = value.tuple(R"(["#lighter", "#darker"])");
        colors = {ends[0].color(), ends[1].color()};
        return;
    }
    const Color color = value.items().front()->color();
    const auto darker = [](int channel) { return static_cast<std::uint8_t>(channel * 7 / 8); };
    colors = {color, {darker(color.red), darker(color.green), darker(color.blue)}};
}

void read(const Value& value, Behavior& behavior) {
    behavior = static_cast<Behavior>(1 + value.choice({behavior_names.begin() + 1, behavior_names.end()}));
}

void read(const Value& value, Pattern& pattern) {
    pattern = static_cast<Pattern>(value.choice({pattern_names.begin(), pattern_names.end()}));
}

/// A visitor for `list_keys`, which reads each key that a table has into its field.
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

/// An index by name of a library's materials.
class Entries {
public:
    explicit Entries(MaterialLibrary& library) : materials_(library.materials), library_(library) {
        for (const Material& material : materials_) indices_.emplace(material.name, indices_.size());
    }

    /// Returns the material that a table's keys are to be read into, and adds it if it is new. `base` is the
    /// value of the table's key `base`, or null.
    Material& entry_for(const Value& table, const Value* base) {
        const std::string name = normalize_name(table.key);
        if (name.empty() || name == "empty") table.refuse("cannot be the name of a material. Choose another.");
        const bool starts_afresh = base != nullptr && is_false(*base);
        const bool has_base = base != nullptr && !starts_afresh;
        const auto found = indices_.find(name);
        if (found != indices_.end() && (base == nullptr || (has_base && base->name() == name)))
            return materials_[found->second];

        Material fresh = has_base ? base_named(*base) : Material{};
        fresh.name = name;
        fresh.place = table.place;
        if (found == indices_.end()) {
            indices_.emplace(name, materials_.size());
            return materials_.emplace_back(std::move(fresh));
        }
        if (starts_afresh)
            std::erase_if(library_.reactions,
                          [&](const Reaction& reaction) { return reaction.involves(name); });
        return materials_[found->second] = std::move(fresh);
    }

private:
    Material base_named(const Value& base) const {
        if (const auto found = indices_.find(base.name()); found != indices_.end())
            return materials_[found->second];
        std::vector<std::string> known;
        known.reserve(materials_.size());
        for (const Material& material : materials_) known.push_back(material.name);
        base.refuse(fmt::format("is '{}', which has not been defined. {}", base.name(),
                                suggestion(base.name(), known, "Define it first.")));
    }

    std::vector<Material>& materials_;
    MaterialLibrary& library_;
    std::map<std::string, std::size_t> indices_;
};

void read_material(const Value& table, Entries& entries) {
    Form form(table);
    Material& material = entries.entry_for(table, form.find("base"));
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
        // A product that repeats the reactant's name or tag leaves that side as it is.
        const bool kept =
            into[side].kind == Value::Kind::Text && into[side].name() == reaction.between[side].name;
        if (!kept) read(into[side], reaction.into[side].emplace());
    }
    return reaction;
}

void read_material_file(const Value& root, MaterialLibrary& library) {
    Fields fields(root);
    const Value* materials = fields.find("material");
    const Value* reactions = fields.find("reaction");
    const Value* needs = fields.find("needs");
    fields.finish();
    read_material_tables(materials, library);
    read_reaction_tables(reactions, library.reactions);
    if (needs != nullptr) library = with_missing(std::move(library), read_needs(*needs));
}

}  // namespace

void read_material_tables(const Value* materials, MaterialLibrary& library) {
    if (materials == nullptr) return;
    Entries entries(library);
    for (const Value& table : materials->entries()) read_material(table, entries);
}

void read_reaction_tables(const Value* reactions, std::vector<Reaction>& list) {
    if (reactions == nullptr) return;
    for (const Value* table : reactions->items()) list.push_back(read_reaction(*table));
}

void check_scripts(const Value* materials, const MaterialLibrary& library) {
    if (materials == nullptr) return;
    for (const Value& table : materials->entries()) {
        if (Fields(table).find("script") == nullptr) continue;
        const Material& material = *library.find(normalize_name(table.key));
        if (const std::optional<ScriptError> error = material_script_error(material.script))
            throw InputError(place_of(*error, material.script), describe(*error, material.name));
    }
}

void parse_materials(std::string_view bytes, const std::string& file, MaterialLibrary& library) {
    read_material_file(parse_document(bytes, file), library);
}

MaterialLibrary read_needs(const Value& needs) {
    Fields fields(needs);
    MaterialLibrary library;
    read_material_tables(fields.find("material"), library);
    read_reaction_tables(fields.find("reaction"), library.reactions);
    fields.finish();
    return library;
}

const MaterialLibrary& builtin_library() {
    static const MaterialLibrary all = [] {
        MaterialLibrary library;
        for (const EmbeddedFile& file : embedded_files())
            if (file.path.starts_with(library_folder))
                parse_materials(file.contents, std::string(file.path), library);
        return library;
    }();
    return all;
}

void read_materials(std::span<const std::filesystem::path> files, MaterialLibrary& library) {
    for (const std::filesystem::path& file : files) {
        Value root = parse_document(read_file(file, largest_text_file), file.string());
        inline_script_files(root, ScriptSource::Disk);
        read_material_file(root, library);
        check_scripts(Fields(root).find("material"), library);
    }
}

std::vector<std::filesystem::path> script_files_of(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> paths;
    try {
        const Value root = parse_document(read_file(file, largest_text_file), file.string());
        if (const Value* materials = Fields(root).find("material"))
            for (const Value& table : materials->entries())
                if (const Value* name = Fields(table).find("script_file"))
                    paths.push_back(path_named_by(*name));
    } catch (const InputError&) {
        paths.clear();
    }
    return paths;
}

bool is_builtin(const std::string& name) {
    static const std::set<std::string> names = [] {
        std::set<std::string> all;
        for (const Material& material : builtin_library().materials) all.insert(material.name);
        return all;
    }();
    return names.contains(name);
}

SharedCatalogue checked(MaterialLibrary library, std::span<const std::filesystem::path> files) {
    auto catalogue = std::make_shared<const Catalogue>(std::move(library));
    for (const std::filesystem::path& file : files) catalogue->check_selectors(file.string());
    return catalogue;
}

bool is_material_file(const std::filesystem::path& path) {
    try {
        const Value root = parse_document(read_file(path, largest_text_file), path.string());
        Fields fields(root);
        return fields.find("size") == nullptr &&
               (fields.find("material") != nullptr || fields.find("reaction") != nullptr);
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace scree

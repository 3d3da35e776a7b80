#include "scree/files/materials/material_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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

/// One color gets a slightly darker one to go with it, so that grains can be told apart.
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

/// Or from a save, which keeps no places.
bool is_from_library(const Place& place) {
    return place.file.empty() || place.file.starts_with(library_folder);
}

/// A library, with its materials by name.
class Entries {
public:
    explicit Entries(MaterialLibrary& library) : materials_(library.materials), library_(library) {
        for (const Material& material : materials_) indices_.emplace(material.name, indices_.size());
    }

    /// A player's file may have had a newcomer's name first, for a material or a tag. The newcomer then goes on
    /// under another, with all that the library says of it.
    void yield_to(const Value& table) {
        Fields fields(table);
        if (fields.find("base") == nullptr) yield(normalize_name(table.key));
        if (const Value* tags = fields.find("tags"))
            for (const Value* tag : tags->items()) yield(tag->name());
    }

    Material& entry_for(const Value& table, const Value* base) {
        const std::string name = normalize_name(table.key);
        if (name.empty() || name == "empty") table.refuse("cannot be the name of a material. Choose another.");
        const auto found = indices_.find(name);
        if (found != indices_.end() && (base == nullptr || base->name() == name))
            return materials_[found->second];

        Material fresh = base != nullptr ? base_named(*base) : Material{};
        fresh.name = name;
        fresh.place = table.place;
        fresh.is_newcomer = table.place.file.starts_with(library_folder) && !was_in_first_release(name);
        if (found != indices_.end()) return materials_[found->second] = std::move(fresh);
        indices_.emplace(name, materials_.size());
        return materials_.emplace_back(std::move(fresh));
    }

private:
    void yield(const std::string& name) {
        const auto found = indices_.find(name);
        if (found == indices_.end() || !materials_[found->second].is_newcomer) return;
        std::string other = name;
        while (indices_.contains(other)) other.insert(0, "scree_");
        materials_[found->second].name = other;
        indices_.emplace(other, found->second);
        indices_.erase(found);
        visit_names(library_, [&](Named auto& reference) {
            if (reference.name == name && is_from_library(reference.place)) reference.name = other;
        });
    }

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
    if (materials != nullptr) {
        Entries entries(library);
        if (!file.starts_with(library_folder))
            for (const Value& table : materials->entries()) entries.yield_to(table);
        for (const Value& table : materials->entries()) read_material(table, entries);
    }
    if (reactions != nullptr)
        for (const Value* table : reactions->items()) library.reactions.push_back(read_reaction(*table));
}

const MaterialLibrary& own_library() {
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
    for (const std::filesystem::path& file : files)
        parse_materials(read_file(file, largest_text_file), file.string(), library);
}

SharedCatalogue checked(MaterialLibrary library) {
    auto catalogue = std::make_shared<const Catalogue>(std::move(library));
    catalogue->check_selectors();
    return catalogue;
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

#include <fmt/format.h>

#include "files/text/toml_text.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/world/materials/material_keys.hpp"

namespace scree {
namespace {

/// Returns the decimal number with the fewest digits that reads back as the same chance.
double decimal_of(Chance chance) {
    double scale = 10;
    const auto rounded = [&] { return std::ceil(chance.parts() * scale / Chance::certain) / scale; };
    while (Chance(rounded()).parts() != chance.parts() && scale < 1e12) scale *= 10;
    return rounded();
}

std::string hex_of(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

toml::table shares_of(const Products& products) {
    toml::table shares;
    shares.is_inline(true);
    for (const Products::Share& share : products.shares)
        shares.insert_or_assign(share.material.name,
                                shares[share.material.name].value_or(0.0) + decimal_of(share.chance));
    return shares;
}

/// Returns the name of the product if there is one and it is certain, and otherwise an empty string.
std::string only_name_of(const Products& products) {
    const bool is_one =
        products.shares.size() == 1 && products.shares.front().chance.parts() == Chance::certain;
    return is_one ? products.shares.front().material.name : "";
}

/// A visitor for `list_keys`, which collects every key in a TOML table. A file that has them all means the same
/// whatever the defaults are.
class TableForm {
public:
    toml::table table;

    static void section(std::string_view /*title*/) {}

    void field(std::string_view key, const auto& value, auto... /*range*/) {
        key_ = key;
        write(value);
    }

    void change(std::string_view key, const std::optional<StateChange>& change, bool cooling) {
        if (!change) return field(key, false);
        TableForm inner;
        inner.table.is_inline(true);
        list_keys(inner, *change, cooling);
        field(key, inner.table);
    }

private:
    void write(const auto& value) { table.insert(key_, value); }
    void write(const Script& script) { write(script.text()); }
    void write(Heat heat) { write(to_celsius(heat)); }
    void write(Chance chance) { write(decimal_of(chance)); }
    void write(Behavior behavior) { write(name_of(behavior)); }
    void write(Pattern pattern) { write(pattern_names[static_cast<std::size_t>(pattern)]); }
    void write(const std::optional<Heat>& heat) { heat ? write(*heat) : write(false); }
    void write(const MaterialRef& each) { each.named() ? write(each.name) : write(false); }
    void write(const Selector& each) { each.named() ? write(each.name) : write(false); }
    void write(const std::vector<std::string>& names) { write(toml_array(names)); }
    void write(const std::array<Color, 2>& colors) { write(toml::array{hex_of(colors[0]), hex_of(colors[1])}); }

    void write(const Products& products) {
        const std::string name = only_name_of(products);
        name.empty() ? write(shares_of(products)) : write(name);
    }

    std::string_view key_;
};

toml::table table_of(const Reaction& reaction) {
    toml::array into;
    for (std::size_t side = 0; side < 2; ++side) {
        const std::optional<Products>& products = reaction.into[side];
        const std::string& own_name = reaction.between[side].name;
        const std::string name = products ? only_name_of(*products) : own_name;
        // A product that is named like its reactant is written as a table of shares, since the name alone would
        // mean that the side stays as it is.
        if (products && (name.empty() || name == own_name))
            into.push_back(shares_of(*products));
        else
            into.push_back(name);
    }
    TableForm form;
    form.field("between", toml::array{reaction.between[0].name, reaction.between[1].name});
    form.field("into", into);
    list_keys(form, reaction);
    return form.table;
}

toml::table table_of(const Material& material) {
    TableForm form;
    list_keys(form, material);
    return form.table;
}

/// Returns the keys in which `material` differs from `before`. If `before` is null, it returns all keys and
/// `base = false`.
toml::table changed_keys(const Material& material, const Material* before) {
    toml::table keys = table_of(material);
    if (before == nullptr) {
        keys.insert("base", false);
        return keys;
    }
    const toml::table old = table_of(*before);
    for (const auto& [key, value] : old)
        if (toml::array{*keys.get(key)} == toml::array{value}) keys.erase(key);
    return keys;
}

/// Writes each material and reaction as a TOML document of its own, since one table would not keep their order.
std::string write_each(const MaterialLibrary& library, const MaterialLibrary& before, auto wrap) {
    std::string text;
    for (const Material& material : library.materials)
        text += toml_text(wrap(toml::table{
                    {"material",
                     toml::table{{material.name, changed_keys(material, before.find(material.name))}}}})) +
                '\n';
    for (const Reaction& reaction : library.reactions)
        text += toml_text(wrap(toml::table{{"reaction", toml_array(std::array{table_of(reaction)})}})) + '\n';
    return text;
}

}  // namespace

std::string write_materials(const MaterialLibrary& library, const MaterialLibrary& before) {
    return write_each(library, before, [](toml::table table) { return table; });
}

std::string write_needs(const MaterialLibrary& library) {
    return write_each(library, {}, [](toml::table table) { return toml::table{{"needs", std::move(table)}}; });
}

}  // namespace scree

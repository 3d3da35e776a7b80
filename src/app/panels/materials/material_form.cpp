#include "app/panels/materials/material_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "scree/world/materials/material_keys.hpp"

namespace scree {

namespace {

template <class Choice>
bool enum_menu(Choice& choice, std::span<const std::string_view> all, std::size_t first) {
    std::string name(all[static_cast<std::size_t>(choice)]);
    if (!name_menu("Choice", name, {all.begin() + static_cast<std::ptrdiff_t>(first), all.end()})) return false;
    choice = static_cast<Choice>(std::ranges::find(all, name) - all.begin());
    return true;
}

/// Draws the checkbox that says whether an optional value is present, and leaves space beside it for the value.
template <class Value>
bool edit_presence(std::optional<Value>& value) {
    bool present = value.has_value();
    const bool changed = checkbox("##Present", present);
    if (changed) value = present ? std::optional(Value{}) : std::nullopt;
    if (!value) return changed;
    ImGui::SameLine();
    return changed;
}

}  // namespace

bool name_menu(const char* menu, std::string& name, const std::vector<std::string>& names,
               const char* nothing) {
    if (!begin_menu(menu, name.empty() && nothing != nullptr ? nothing : display_name(name))) return false;
    const std::string before = name;
    if (nothing != nullptr && menu_item(nothing)) name.clear();
    for (const std::string& each : names)
        if (menu_item(display_name(each), each == before)) name = each;
    ImGui::EndCombo();
    return name != before;
}

MaterialNames::MaterialNames(std::span<const Material> all) {
    std::set<std::string> tags;
    for (const Material& material : all) {
        materials.push_back(material.name);
        for (const std::string& tag : tags_of(material)) tags.insert(tag);
    }
    std::ranges::sort(materials);
    selectors = products = {empty_material().name};
    append(products, materials);
    append(selectors, materials);
    std::ranges::set_difference(tags, materials, std::back_inserter(selectors));
}

std::string_view MaterialForm::unit_of(std::string_view key) {
    constexpr auto units =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"density", "kg/m³"},
                                                                      {"repose", "degrees"},
                                                                      {"hardness", "cells of blast"},
                                                                      {"breaking_speed", "cells a second"},
                                                                      {"tensile_strength", "kPa"},
                                                                      {"compressive_strength", "kPa"},
                                                                      {"harm", "lives a second"},
                                                                      {"expansion", "cells"},
                                                                      {"conductivity", "W/(m K)"},
                                                                      {"heat_capacity", "J/(kg K)"},
                                                                      {"latent_heat", "kJ/kg"},
                                                                      {"flammability", "a tick"},
                                                                      {"spread", "a tick"},
                                                                      {"chance", "a tick"},
                                                                      {"burn_time", "ticks"},
                                                                      {"lifetime", "ticks"},
                                                                      {"explosion", "square cells"},
                                                                      {"spark_heating", "°C"},
                                                                      {"threshold", "°C or kPa"},
                                                                      {"crown", "cells"},
                                                                      {"height", "cells"},
                                                                      {"branching", "a cell"},
                                                                      {"pitch", "Hz"},
                                                                      {"starves_in", "ticks"},
                                                                      {"activity", "a tick"},
                                                                      {"range", "cells of water"},
                                                                      {"heating", "°C"},
                                                                      {"ring", "seconds"}});
    const auto found = std::ranges::find(units, key, &std::pair<std::string_view, std::string_view>::first);
    return found == units.end() ? "" : found->second;
}

void MaterialForm::change(const char* key, std::optional<StateChange>& change, bool cooling) {
    bool present = change.has_value();
    ImGui::PushID(key);
    field(key, present);
    if (present != change.has_value())
        change = present ? std::optional(StateChange{.at = to_heat(cooling ? -50 : 1500)}) : std::nullopt;
    ImGui::Indent(gui_.scaled(10));
    if (change) list_keys(*this, *change, cooling);
    ImGui::Unindent(gui_.scaled(10));
    ImGui::PopID();
}

bool MaterialForm::edit(bool& flag) {
    return checkbox("##On", flag);
}
bool MaterialForm::edit(std::string& words) {
    return text_field("Words", words);
}
bool MaterialForm::edit(Behavior& behavior) {
    return enum_menu(behavior, behavior_names, 1);
}
bool MaterialForm::edit(Pattern& pattern) {
    return enum_menu(pattern, pattern_names, 0);
}
bool MaterialForm::edit(MaterialRef& reference) const {
    return name_menu("Material", reference.name, names_.products, "none");
}

bool MaterialForm::edit(std::vector<std::string>& names) {
    std::string words = fmt::format("{}", fmt::join(names, " "));
    if (!text_field("Names", words)) return false;
    std::istringstream stream(words);
    names.assign(std::istream_iterator<std::string>(stream), {});
    return true;
}

bool MaterialForm::edit(int& number, int low, int high) const {
    double exact = number;
    const bool changed =
        dragged_number("Number", exact, std::max(0.2, exact / 100), {low, high}, "%.0f " + unit_);
    number = static_cast<int>(std::lround(exact));
    return changed;
}

bool MaterialForm::edit(double& number, double low, double high) const {
    return dragged_number("Number", number, std::max(high > 10 ? 0.05 : 0.002, std::abs(number) / 100),
                          {low, high}, "%.5g " + unit_);
}

bool MaterialForm::edit(Chance& chance) const {
    double probability = std::round(chance.probability() * 1e6) / 1e6;
    const bool changed = edit(probability, 0, 1);
    if (changed) chance = Chance(probability);
    return changed;
}

bool MaterialForm::edit(Heat& heat) {
    // The temperature is rounded to an integer first, or just under freezing would read "-0".
    auto celsius = static_cast<double>(std::lround(to_celsius(heat)));
    const bool changed =
        dragged_number("Temperature", celsius, 2, {coldest_celsius, hottest_celsius}, "%.0f °C");
    if (changed) heat = to_heat(celsius);
    return changed;
}

bool MaterialForm::edit(std::optional<Heat>& heat) {
    const bool toggled = edit_presence(heat);
    return (heat && edit(*heat)) || toggled;
}

bool MaterialForm::edit(std::array<Color, 2>& colors) {
    bool changed = false;
    for (Color& color : colors) {
        ImGui::PushID(static_cast<int>(&color - colors.data()));
        changed = color_button(color) || changed;
        ImGui::PopID();
        ImGui::SameLine();
    }
    return changed;
}

bool MaterialForm::edit(Selector& selector) const {
    return name_menu("Material", selector.name, names_.selectors, "none");
}

bool MaterialForm::edit(Products& products) const {
    const std::vector<std::string>& names = names_.products;
    const float share_width = gui_.scaled(60);
    bool changed = false;
    double left = 1;
    for (Products::Share& share : products.shares) {
        ImGui::PushID(static_cast<int>(&share - products.shares.data()));
        ImGui::SetNextItemWidth(-share_width - ImGui::GetStyle().ItemSpacing.x);
        changed = name_menu("Material", share.material.name, names, "none") || changed;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(share_width - 1);
        double amount = std::min(left, std::round(share.chance.probability() * 1e6) / 1e6);
        changed = edit(amount, 0, left) || changed;
        if (changed) share.chance = Chance(amount);
        left -= amount;
        ImGui::PopID();
    }
    std::erase_if(products.shares, [](const Products::Share& share) { return !share.material.named(); });
    if (left <= 0) return changed;
    std::string added;
    if (!name_menu("Add", added, names, "add...")) return changed;
    products.shares.push_back({{added}, Chance(left)});
    return true;
}

bool MaterialForm::edit(std::optional<Products>& products) const {
    const bool toggled = edit_presence(products);
    ImGui::BeginGroup();
    const bool changed = products && edit(*products);
    ImGui::EndGroup();
    return toggled || changed;
}

}  // namespace scree

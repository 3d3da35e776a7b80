#pragma once

#include "app/widgets/fields.hpp"

namespace scree {

/// The sorted lists of names that the form's menus offer.
struct MaterialNames {
    explicit MaterialNames(std::span<const Material> all = {});

    std::vector<std::string> materials;
    std::vector<std::string> products;
    std::vector<std::string> selectors;
};

/// The form for a material or a reaction. It is a visitor for `list_keys`, and draws a row of widgets for each
/// key.
class MaterialForm {
public:
    MaterialForm(const Gui& gui, const MaterialNames& names) : gui_(gui), names_(names) {}

    bool has_changed() const { return changed_; }

    void section(const char* title) { is_open_ = folding_header(title, std::string_view(title) == "Body"); }

    template <class Field, class... Range>
    void field(const char* key, Field& value, Range... range) {
        if (!is_open_) return;
        ImGui::PushID(key);
        label_item(display_name(key), gui_.scaled(gui_.is_touch_layout() ? 100 : 128) - ImGui::GetCursorPosX(),
                   ImGui::GetColorU32(ImGuiCol_TextDisabled));
        ImGui::SameLine();
        ImGui::BeginGroup();
        unit_ = unit_of(key);
        changed_ = edit(value, range...) || changed_;
        ImGui::EndGroup();
        ImGui::PopID();
    }
    /// The script has a pane of its own.
    static void field(const char* /*key*/, Script& /*script*/) {}
    void change(const char* key, std::optional<StateChange>& change, bool cooling);

private:
    static std::string_view unit_of(std::string_view key);

    static bool edit(bool& flag);
    static bool edit(std::string& words);
    static bool edit(std::vector<std::string>& names);
    bool edit(int& number, int low, int high) const;
    bool edit(double& number, double low, double high) const;
    bool edit(Chance& chance) const;
    static bool edit(Heat& heat);
    static bool edit(std::optional<Heat>& heat);
    static bool edit(std::array<Color, 2>& colors);
    static bool edit(Behavior& behavior);
    static bool edit(Pattern& pattern);
    bool edit(MaterialRef& reference) const;
    bool edit(Selector& selector) const;
    bool edit(Products& products) const;
    bool edit(std::optional<Products>& products) const;

    const Gui& gui_;
    const MaterialNames& names_;
    bool is_open_ = true;
    std::string unit_;  ///< The unit of the field that is being drawn.
    bool changed_ = false;
};

/// Draws a menu of names, and returns whether another was picked. `nothing` is the label for an empty name, or
/// null if a name is required.
bool name_menu(const char* menu, std::string& name, const std::vector<std::string>& names,
               const char* nothing = nullptr);

}  // namespace scree

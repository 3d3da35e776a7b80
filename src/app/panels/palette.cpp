#include "app/panels/palette.hpp"

#include <fmt/format.h>

#include "app/panels/materials/material_facts.hpp"
#include "app/window/icons.hpp"
#include "scree/files/materials/material_search.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {

namespace {

constexpr float palette_width = 252;

void describe(const Gui& gui, const Catalogue& catalogue, const Editor& editor, const Material& material) {
    constexpr std::size_t most_facts = 9;
    const auto& favorites = editor.favorite_materials();
    const auto place = std::ranges::find(favorites, material.name);
    if (!begin_tooltip()) return;
    heading(display_name(material.name));
    dim_text(fmt::format("{}, {:g} kg/m³", name_of(material.behavior), material.density));
    if (!material.description.empty()) text(material.description);
    if (gui.is_touch_layout()) return ImGui::EndTooltip();
    std::vector<Fact> facts = properties_of(material);
    append(facts, changes_of(material));
    append(facts, reactions_of(material, catalogue));
    if (!facts.empty()) ImGui::Separator();
    for (const Fact& fact : std::span(facts).first(std::min(facts.size(), most_facts))) dim_text(fact.text());
    ImGui::Separator();
    colored_text(place == favorites.end()
                     ? "Right-click to make it a favorite"
                     : fmt::format("Key {}. Right-click to remove it", place - favorites.begin() + 1),
                 accent_color);
    colored_text("Double-click for its page", accent_color);
    ImGui::EndTooltip();
}

/// Draws a few cells of the material, in its colors and its pattern.
void paint_sample(const Material& material, Vec2 corner, float side) {
    constexpr int cells = 6;
    const auto point = [&](Point at) { return im(to_vec(cell_at(corner + to_vec(at) * (side / cells)))); };
    Rect{0, 0, cells, cells}.for_each([&](Point at) {
        Random random = Random(1).at(at, Purpose::Paint);
        const float shade = static_cast<float>(patterned_shade(material.pattern, at + Point{7, 3},
                                                               random.pick(brightest_shade))) /
                            brightest_shade;
        ImGui::GetWindowDrawList()->AddRectFilled(point(at), point(at + Point{1, 1}),
                                                  im(mixed(material.colors[0], material.colors[1], shade)));
    });
}

void category_tabs(const std::vector<std::string>& categories, std::string& chosen) {
    const float space = ImGui::GetContentRegionAvail().x;
    const float padding = ImGui::GetFontSize() * 0.6F;
    float used = 0;
    for (std::size_t index = 0; index <= categories.size(); ++index) {
        const std::string category = index == 0 ? "" : categories[index - 1];
        std::string label = index == 0 ? "all" : display_name(category);
        std::erase(label, '#');
        const float width = ImGui::CalcTextSize(label.c_str()).x + padding;
        if (used + width > space) used = 0;
        if (std::exchange(used, used + width) > 0) ImGui::SameLine(0, 0);
        if (flat_button(fmt::format("{}##{}", label, index), category == chosen, {width, 0})) chosen = category;
    }
}

void trait_menu(std::string& search) {
    if (icon_button(icon::traits, "Search by trait")) ImGui::OpenPopup("traits");
    if (!begin_popup("traits")) return;
    for (const Trait& trait : traits())
        if (menu_item(std::string(trait.word))) search = trait.word;
    ImGui::EndPopup();
}

}  // namespace

bool material_button(const std::string& name, const Material& material, bool on, Vec2 size) {
    Gui& gui = Gui::current();
    const bool is_clicked = blank_button(name, size);
    if (!ImGui::IsItemVisible()) return is_clicked;
    const Vec2 corner = vec(ImGui::GetItemRectMin());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const bool is_named = size.x > 2 * size.y;
    const ImU32 mark = is_named ? chosen_color : accent_color;
    if (on || ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size),
                             on ? mark : ImGui::GetColorU32(ImGuiCol_ButtonHovered), gui.scaled(4));
    const float inset = gui.scaled(gui.is_touch_layout() ? 6 : 3);
    const float side = std::min(size.y - 2 * inset, gui.scaled(24));
    paint_sample(material, corner + Vec2{inset, (size.y - side) / 2}, side);
    const float indent = side + inset + gui.scaled(6);
    if (is_named)
        gui.last_control().is_cut =
            !draw_label(canvas, display_name(material.name), corner + Vec2{indent, 0},
                        {size.x - indent - 1, size.y}, on ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
    return is_clicked;
}

void Palette::swatch(const Gui& gui, const Material& material, Vec2 size) {
    if (material_button(display_name(material.name), material, material.name == editor_.brush.material, size)) {
        editor_.choose_material(material.name);
        ui_.sheet = BottomSheet::Closed;
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) editor_.toggle_favorite(material.name);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !gui.is_touch_layout())
        ui_.show_material_page = true;
    if (ImGui::IsItemHovered()) describe(gui, game_.catalogue(), editor_, material);
}

/// `names` is a copy, because a click may change the list that it came from.
void Palette::swatch_row(const Gui& gui, const char* icon, const char* title, std::vector<std::string> names) {
    const float side = std::max(
        1.0F, std::floor((ImGui::GetContentRegionAvail().x - gui.scaled(18)) / Settings::most_favorites));
    names.resize(Settings::most_favorites);
    ImGui::PushID(title);
    ImGui::AlignTextToFramePadding();
    dim_text(icon);
    tooltip(title);
    ImGui::SameLine(gui.scaled(26));
    for (const std::string& name : names) {
        if (const Material* material = game_.catalogue().find(name)) swatch(gui, *material, {side, side});
        ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
    ImGui::PopID();
}

/// Lists what a challenge's budget allows, in place of all the materials.
void Palette::list_budget(const Gui& gui, const Budget& budget) {
    const auto show_left = [](const Allowance& allowance) {
        const std::string left =
            allowance.amount == Allowance::unlimited ? "no limit" : fmt::format("{} left", allowance.left());
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width_of(left) - 2);
        ImGui::AlignTextToFramePadding();
        colored_text(left, allowance.left() == 0 ? error_color : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    };
    heading("Your budget");
    for (const Allowance& allowance : budget.materials) {
        const Material* material = game_.catalogue().find(allowance.name);
        if (material == nullptr) continue;
        swatch(gui, *material, {ImGui::GetContentRegionAvail().x * 0.65F, ImGui::GetFrameHeight()});
        show_left(allowance);
    }
    for (const Allowance& allowance : budget.tools) {
        ImGui::AlignTextToFramePadding();
        text("Tool: " + allowance.name);
        show_left(allowance);
    }
    if (budget.materials.empty() && budget.tools.empty()) dim_text("Nothing but what is there.");
}

/// Lists materials in columns. Only the rows in view are drawn.
void Palette::list_swatches(const Gui& gui, std::string_view title,
                            std::span<const Material* const> materials) {
    ImGui::Dummy({0, gui.scaled(3)});
    dim_text(title);
    const float width = ImGui::GetContentRegionAvail().x;
    const int columns = std::max(2, static_cast<int>(width / gui.scaled(gui.is_touch_layout() ? 108 : 150)));
    const Vec2 size{std::floor(width / static_cast<float>(columns)), ImGui::GetFrameHeight()};
    const auto count = static_cast<int>(materials.size());
    ImGui::PushID(title.data(), title.data() + title.size());
    ImGuiListClipper rows;
    rows.Begin((count + columns - 1) / columns, size.y + ImGui::GetStyle().ItemSpacing.y);
    while (rows.Step()) {
        for (int index = columns * rows.DisplayStart; index < std::min(columns * rows.DisplayEnd, count);
             ++index) {
            if (index % columns != 0) ImGui::SameLine();
            swatch(gui, *materials[index], size);
        }
    }
    ImGui::PopID();
}

void Palette::list_named(const Gui& gui, std::string_view title, const std::vector<std::string>& names) {
    std::vector<const Material*> materials;
    for (const std::string& name : names)
        if (const Material* material = game_.catalogue().find(name)) materials.push_back(material);
    if (!materials.empty()) list_swatches(gui, title, materials);
}

void Palette::sort_materials(const SharedCatalogue& catalogue) {
    catalogue_ = catalogue;
    categories_.clear();
    by_category_.clear();
    for (const Material& material : catalogue->materials()) {
        if (!by_category_.contains(material.category)) categories_.push_back(material.category);
        by_category_[material.category].push_back(&material);
    }
    if (!by_category_.contains(category_)) category_.clear();
    found_ = search_materials(search_, *catalogue_);
}

void Palette::category_menu(const Gui& gui) {
    ImGui::SetNextItemWidth(gui.scaled(112));
    if (!begin_menu("Category", category_.empty() ? "all" : display_name(category_))) return;
    if (menu_item("all", category_.empty())) category_.clear();
    for (const std::string& category : categories_)
        if (menu_item(display_name(category), category == category_)) category_ = category;
    ImGui::EndCombo();
}

void Palette::draw_search(const Gui& gui) {
    const std::string before = search_;
    search_ = std::exchange(ui_.requests.query, std::nullopt).value_or(search_);
    if (gui.is_touch_layout()) {
        category_menu(gui);
        ImGui::SameLine();
    }
    if (std::exchange(ui_.requests.focus_search, false)) focus_next_field();
    ImGui::SetNextItemWidth(-1 - icon_button_width());
    text_field("Search", search_,
               fmt::format("{}  {}", icon::search, gui.is_touch_layout() ? "Search" : "Name or trait   Ctrl+F")
                   .c_str());
    const bool is_entered = ui_.requests.confirm && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
    search_has_focus_ = ImGui::IsItemActive();
    ImGui::SameLine(0, 0);
    if (search_.empty())
        trait_menu(search_);
    else if (icon_button(icon::close, "Show all materials again"))
        search_.clear();
    if (search_ != before) found_ = search_materials(search_, *catalogue_);
    if (is_entered && !search_.empty() && !found_.empty()) {
        editor_.choose_material(found_.front()->name);
        search_.clear();
        ui_.sheet = BottomSheet::Closed;
    }
}

void Palette::draw_materials(const Gui& gui) {
    if (const Challenge& challenge = game_.shown().challenge; challenge.binds_player() && challenge.budget)
        return list_budget(gui, *challenge.budget);
    if (catalogue_ != game_.shared_catalogue()) sort_materials(game_.shared_catalogue());
    if (!gui.is_touch_layout()) {
        swatch_row(gui, icon::favorite, "Favorites, on keys 1 to 9", editor_.favorite_materials());
        swatch_row(gui, icon::recent, "Lately used", editor_.recent_materials());
    }
    draw_search(gui);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(1)});
    if (search_.empty() && !gui.is_touch_layout()) category_tabs(categories_, category_);

    // Each list has a window of its own, so that it starts at its top. In a low window the whole palette
    // scrolls.
    ImGui::BeginChild(search_.empty() ? fmt::format("category {}", category_).c_str() : "found",
                      {0, std::max(ImGui::GetContentRegionAvail().y, gui.scaled(120))});
    const char* caption = search_has_focus_ ? "Enter takes the first" : "Found";
    if (!search_.empty()) list_swatches(gui, found_.empty() ? "Nothing has that in it" : caption, found_);
    if (search_.empty() && category_.empty() && gui.is_touch_layout()) {
        list_named(gui, "Favorites", editor_.favorite_materials());
        list_named(gui, "Lately used", editor_.recent_materials());
    }
    for (const std::string& category : categories_)
        if (search_.empty() && (category_.empty() || category == category_))
            list_swatches(gui, display_name(category), by_category_[category]);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void Palette::draw(Gui& gui, FreeArea& space) {
    const float width = std::min(gui.scaled(palette_width), space.size().x * 0.4F);
    gui.begin_panel("palette", space.first, {width, space.size().y});
    space.first.x += width;
    draw_tool_grid(game_.shown().challenge, editor_, ui_);
    ImGui::Spacing();
    draw_tool_options(editor_, ui_, actions_);
    ImGui::Separator();
    draw_materials(gui);
    ImGui::End();
}

}  // namespace scree

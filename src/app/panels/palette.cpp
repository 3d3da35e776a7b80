#include "app/panels/palette.hpp"

#include <fmt/format.h>

#include "app/panels/materials/material_facts.hpp"
#include "app/panels/materials/material_search.hpp"
#include "app/window/icons.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {

namespace {

constexpr float palette_width = 252;

void describe(const Gui& gui, const Catalogue& catalogue, const Editor& editor, const Material& material) {
    constexpr std::size_t most_facts = 9;
    const auto& favorites = editor.favorite_materials();
    const auto place = std::ranges::find(favorites, material.name);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(gui.scaled(340));
    heading(display_name(material.name));
    dim_text(fmt::format("{}, {:g} kg/m³", name_of(material.behavior), material.density));
    if (!material.description.empty()) text(material.description);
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
    ImGui::PopTextWrapPos();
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
    if (flat_button(icon::traits, false, {ImGui::GetFrameHeight(), 0})) ImGui::OpenPopup("traits");
    tooltip("Search by trait");
    if (!ImGui::BeginPopup("traits")) return;
    for (const Trait& trait : traits())
        if (ImGui::Selectable(std::string(trait.word).c_str())) search = trait.word;
    ImGui::EndPopup();
}

}  // namespace

/// Draws the button for one material. It is no ImGui button, because ImGui would read a "##" in the name as
/// markup.
void Palette::swatch(const Gui& gui, const Material& material, Vec2 size) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(&material);
    if (ImGui::InvisibleButton("swatch", im(size))) editor_.choose_material(material.name);
    ImGui::PopID();
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) editor_.toggle_favorite(material.name);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        ui_.show_material_page = true;
    if (!ImGui::IsItemVisible()) return;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const bool chosen = material.name == editor_.brush.material;
    const bool named = size.x > 2 * size.y;
    const ImU32 mark = named ? chosen_color : accent_color;
    if (chosen || ImGui::IsItemHovered())
        canvas.AddRectFilled(im(corner), im(corner + size),
                             chosen ? mark : ImGui::GetColorU32(ImGuiCol_ButtonHovered), gui.scaled(4));
    const float inset = gui.scaled(3);
    paint_sample(material, corner + Vec2{inset, inset}, size.y - 2 * inset);
    if (named)
        fitted_text(display_name(material.name),
                    corner + Vec2{size.y + inset, (size.y - ImGui::GetFontSize()) / 2},
                    size.x - size.y - 2 * inset, chosen ? accent_color : ImGui::GetColorU32(ImGuiCol_Text));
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
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(left.c_str()).x);
        ImGui::AlignTextToFramePadding();
        colored_text(left, allowance.left() == 0 ? error_color : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    };
    heading("Your budget");
    for (const Allowance& allowance : budget.materials) {
        const Material* material = game_.catalogue().find(allowance.name);
        if (material == nullptr) continue;
        swatch(gui, *material, {ImGui::GetContentRegionAvail().x * 0.65F, gui.scaled(24)});
        show_left(allowance);
    }
    for (const Allowance& allowance : budget.tools) {
        ImGui::AlignTextToFramePadding();
        text("Tool: " + allowance.name);
        show_left(allowance);
    }
    if (budget.materials.empty() && budget.tools.empty()) dim_text("Nothing but what is there.");
}

/// Lists materials in two columns. Only the rows in view are drawn.
void Palette::list_swatches(const Gui& gui, std::string_view title,
                            std::span<const Material* const> materials) {
    ImGui::Dummy({0, gui.scaled(3)});
    dim_text(title);
    const Vec2 size{std::max(1.0F, ImGui::GetContentRegionAvail().x / 2), gui.scaled(24)};
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(materials.size() + 1) / 2, size.y + ImGui::GetStyle().ItemSpacing.y);
    while (rows.Step()) {
        for (int index = 2 * rows.DisplayStart; index < 2 * rows.DisplayEnd && index < std::ssize(materials);
             ++index) {
            if (index % 2 == 1) ImGui::SameLine();
            swatch(gui, *materials[index], size);
        }
    }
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

void Palette::draw_search() {
    const std::string before = search_;
    search_ = std::exchange(ui_.requests.query, std::nullopt).value_or(search_);
    if (std::exchange(ui_.requests.focus_search, false)) focus_next_field();
    ImGui::SetNextItemWidth(-1 - ImGui::GetFrameHeight());
    text_field("##search", search_, fmt::format("{}  Name or trait   Ctrl+F", icon::search).c_str());
    const bool is_entered = ui_.requests.confirm && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
    search_has_focus_ = ImGui::IsItemActive();
    ImGui::SameLine(0, 0);
    if (search_.empty()) {
        trait_menu(search_);
    } else {
        if (flat_button(icon::close, false, {ImGui::GetFrameHeight(), 0})) search_.clear();
        tooltip("Show all materials again");
    }
    if (search_ != before) found_ = search_materials(search_, *catalogue_);
    if (is_entered && !search_.empty() && !found_.empty()) {
        editor_.choose_material(found_.front()->name);
        search_.clear();
    }
}

void Palette::draw(Gui& gui, FreeArea& space) {
    const float width = std::min(gui.scaled(palette_width), (space.last.x - space.first.x) * 0.4F);
    gui.begin_panel("palette", space.first, {width, space.last.y - space.first.y});
    space.first.x += width;
    draw_tools(gui, game_.shown().challenge, editor_, ui_.requests, actions_);
    if (const Challenge& challenge = game_.shown().challenge; challenge.binds_player() && challenge.budget) {
        list_budget(gui, *challenge.budget);
        return ImGui::End();
    }
    if (catalogue_ != game_.shared_catalogue()) sort_materials(game_.shared_catalogue());
    swatch_row(gui, icon::favorite, "Favorites, on keys 1 to 9", editor_.favorite_materials());
    swatch_row(gui, icon::recent, "Lately used", editor_.recent_materials());
    draw_search();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(1)});
    if (search_.empty()) category_tabs(categories_, category_);

    ImGui::BeginChild("materials");
    const char* caption = search_has_focus_ ? "Enter takes the first" : "Found";
    if (!search_.empty()) list_swatches(gui, found_.empty() ? "Nothing has that in it" : caption, found_);
    for (const std::string& category : categories_)
        if (search_.empty() && (category_.empty() || category == category_))
            list_swatches(gui, display_name(category), by_category_[category]);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree

#include <fmt/format.h>

#include "app/panels/material_facts.hpp"
#include "app/panels/panels.hpp"
#include "app/window/icons.hpp"
#include "scree/world/pattern.hpp"

namespace scree {

namespace {

constexpr float palette_width = 252;

void describe(const Gui& gui, const Session& session, MaterialId id) {
    const Material& material = session.materials()[id];
    const auto& favorites = session.settings.favorites;
    const auto place = std::ranges::find(favorites, material.name);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(gui.scaled(340));
    heading(display_name(material.name));
    dim_text(fmt::format("{}, {:g} kg/m³", name_of(material.behavior), material.density));
    if (!material.description.empty()) text(material.description);
    const std::vector<std::string> facts = facts_about(id, session.materials());
    if (!facts.empty()) ImGui::Separator();
    for (const std::string& fact : facts) dim_text(fact);
    ImGui::Separator();
    colored_text(place == favorites.end()
                     ? "Right-click to make it a favorite"
                     : fmt::format("Key {}. Right-click to remove it", place - favorites.begin() + 1),
                 accent_color);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/// A few cells of the material.
void paint_sample(const Material& material, Vec2 corner, float side) {
    constexpr int cells = 6;
    const auto point = [&](Point at) { return im(to_vec(cell_at(corner + to_vec(at) * (side / cells)))); };
    Rect{0, 0, cells, cells}.for_each([&](Point at) {
        Dice dice = Dice(1).at(at, Purpose::Paint);
        const float shade = static_cast<float>(patterned_shade(material.pattern, at + Point{7, 3},
                                                               dice.pick(brightest_shade))) /
                            brightest_shade;
        ImGui::GetWindowDrawList()->AddRectFilled(point(at), point(at + Point{1, 1}),
                                                  im(mixed(material.colors[0], material.colors[1], shade)));
    });
}

void toggle_favorite(Session& session, const std::string& name) {
    std::vector<std::string>& favorites = session.settings.favorites;
    if (std::erase(favorites, name) > 0) return;
    if (favorites.size() == Settings::most_favorites) favorites.pop_back();
    favorites.push_back(name);
    session.notices.tell(fmt::format("Key {} is now {}.", favorites.size(), display_name(name)));
}

/// Drawn by hand, since ImGui would read a "##" in a label as markup.
void swatch(const Gui& gui, Session& session, MaterialId id, Vec2 size) {
    const Material& material = session.materials()[id];
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    ImGui::PushID(id);
    if (ImGui::InvisibleButton("swatch", im(size))) session.choose_material(material.name);
    ImGui::PopID();
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) toggle_favorite(session, material.name);
    if (!ImGui::IsItemVisible()) return;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const bool chosen = material.name == session.brush.material;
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
    if (ImGui::IsItemHovered()) describe(gui, session, id);
}

void list_favorites(const Gui& gui, Session& session) {
    const float side = std::max(1.0F, std::floor(ImGui::GetContentRegionAvail().x / Settings::most_favorites));
    for (const std::string& name : std::vector(session.settings.favorites)) {
        if (const auto id = session.materials().find(name)) swatch(gui, session, *id, {side, side});
        ImGui::SameLine(0, 0);
    }
    ImGui::NewLine();
}

std::vector<std::string> categories_of(const MaterialTable& materials) {
    std::vector<std::string> categories;
    for (const MaterialId id : materials.listed())
        if (std::ranges::count(categories, materials[id].category) == 0)
            categories.push_back(materials[id].category);
    return categories;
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

/// Those whose names match, the closest first, and then those whose descriptions do.
std::vector<MaterialId> found_by(const std::string& search, const MaterialTable& materials) {
    std::vector<MaterialId> found;
    for (const MaterialId id : materials.listed())
        if (matches(materials[id].name, search)) found.push_back(id);
    std::ranges::stable_sort(found, {}, [&](MaterialId id) { return materials[id].name.size(); });
    for (const MaterialId id : materials.listed())
        if (!matches(materials[id].name, search) && matches(materials[id].description, search))
            found.push_back(id);
    return found;
}

/// In place of the library.
void list_budget(const Gui& gui, Session& session, const Budget& budget) {
    const auto show_left = [](const Allowance& allowance) {
        const std::string left =
            allowance.amount == Allowance::unlimited ? "no limit" : fmt::format("{} left", allowance.left());
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(left.c_str()).x);
        ImGui::AlignTextToFramePadding();
        colored_text(left, allowance.left() == 0 ? error_color : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    };
    heading("Your budget");
    for (const Allowance& allowance : budget.materials) {
        const std::optional<MaterialId> id = session.materials().find(allowance.name);
        if (!id) continue;
        swatch(gui, session, *id, {ImGui::GetContentRegionAvail().x * 0.65F, gui.scaled(24)});
        show_left(allowance);
    }
    for (const Allowance& allowance : budget.tools) {
        ImGui::AlignTextToFramePadding();
        text("Tool: " + allowance.name);
        show_left(allowance);
    }
    if (budget.materials.empty() && budget.tools.empty()) dim_text("Nothing but what is there.");
}

void list_swatches(const Gui& gui, Session& session, std::string_view title,
                   const std::vector<MaterialId>& ids) {
    ImGui::Dummy({0, gui.scaled(3)});
    dim_text(title);
    const float width = std::max(1.0F, ImGui::GetContentRegionAvail().x / 2);
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (index % 2 == 1) ImGui::SameLine();
        swatch(gui, session, ids[index], {width, gui.scaled(24)});
    }
}

}  // namespace

std::vector<MaterialId> Palette::draw_search(Session& session) {
    const float button_width = search_.empty() ? 0 : ImGui::GetFrameHeight();
    if (std::exchange(session.requests.search, false)) take_keys_next();
    ImGui::SetNextItemWidth(-1 - button_width);
    text_field("##search", search_, fmt::format("{}  Search materials   Ctrl+F", icon::search).c_str());
    const bool is_entered = session.requests.confirm && (ImGui::IsItemActive() || ImGui::IsItemDeactivated());
    has_keys_ = ImGui::IsItemActive();
    if (button_width > 0) {
        ImGui::SameLine(0, 0);
        if (flat_button(icon::close, false, {button_width, 0})) search_.clear();
        tooltip("Show all materials again");
    }
    std::vector<MaterialId> found = found_by(search_, session.materials());
    if (is_entered && !search_.empty() && !found.empty()) {
        session.choose_material(session.materials()[found.front()].name);
        search_.clear();
    }
    return found;
}

void Palette::draw(Gui& gui, Session& session, FreeArea& space) {
    const float width = std::min(gui.scaled(palette_width), (space.last.x - space.first.x) * 0.4F);
    gui.begin_panel("palette", space.first, {width, space.last.y - space.first.y});
    space.first.x += width;
    draw_tools(gui, session);
    if (const Challenge& challenge = session.world().challenge; challenge.binds_player() && challenge.budget) {
        list_budget(gui, session, *challenge.budget);
        return ImGui::End();
    }
    list_favorites(gui, session);

    const MaterialTable& materials = session.materials();
    const std::vector<MaterialId> found = draw_search(session);
    const std::vector<std::string> categories = categories_of(materials);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, gui.scaled(1)});
    if (search_.empty()) category_tabs(categories, category_);

    ImGui::BeginChild("materials");
    const char* verdict = has_keys_ ? "Enter takes the first" : "Found";
    if (!search_.empty())
        list_swatches(gui, session, found.empty() ? "Nothing has that in it" : verdict, found);
    for (const std::string& category : categories) {
        if (!search_.empty() || (!category_.empty() && category != category_)) continue;
        std::vector<MaterialId> ids;
        std::ranges::copy_if(materials.listed(), std::back_inserter(ids),
                             [&](MaterialId id) { return materials[id].category == category; });
        list_swatches(gui, session, display_name(category), ids);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace scree

#include "app/panels/challenge_editor.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

namespace scree {
namespace {

void section_with_tool(Editor& editor, const char* title, ToolId id) {
    ImGui::Separator();
    label_item(title, width_of(title) + 1, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::SameLine();
    if (flat_button(fmt::format("{}  Add##{}", tool(id).icon, title), editor.toolbox.chosen == id))
        editor.choose_tool_with_hint(id);
}

bool edit_count(int& count, int most, const char* format) {
    double exact = count;
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 4.5F);
    const bool has_changed = dragged_number("Amount", exact, 2, {0, most}, format);
    count = static_cast<int>(std::lround(exact));
    ImGui::SameLine();
    return has_changed;
}

/// An amount of 0 stands for no limit.
bool edit_amount(Allowance& allowance) {
    constexpr int most = 1'000'000;
    int amount = allowance.amount == Allowance::unlimited ? 0 : allowance.amount;
    const bool has_changed = edit_count(amount, most, amount == 0 ? "no limit" : "%.0f");
    if (has_changed) allowance.amount = amount == 0 ? Allowance::unlimited : amount;
    text(display_name(allowance.name));
    return has_changed;
}

}  // namespace

void ChallengeEditor::edit_list(auto& list, auto edit) {
    ImGui::PushID(&list);
    for (std::size_t index = 0; index < list.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool is_removed = icon_button(icon::close, "Remove");
        ImGui::SameLine();
        edit(list[index]);
        ImGui::PopID();
        if (is_removed) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
        note(is_removed);
    }
    ImGui::PopID();
}

void ChallengeEditor::edit_goals() {
    section_with_tool(editor_, "Goals", ToolId::Goal);
    edit_list(draft_.goals, [&](Goal& goal) {
        bool is_ceiling = goal.at_most != Goal::unbounded;
        int amount = is_ceiling ? goal.at_most : goal.at_least;
        bool has_changed = button(is_ceiling ? "at most###bound" : "at least###bound");
        is_ceiling = is_ceiling != has_changed;
        ImGui::SameLine();
        has_changed = edit_count(amount, goal.area.width() * goal.area.height(), "%.0f") || has_changed;
        if (has_changed)
            std::tie(goal.at_least, goal.at_most) =
                is_ceiling ? std::pair(0, amount) : std::pair(amount, Goal::unbounded);
        note(has_changed);
        text(display_name(goal.material));
        if (const Material* material = game_.catalogue().find(goal.material);
            material != nullptr && material->conducts) {
            ImGui::SameLine();
            note(checkbox("live", goal.live));
        }
    });
}

void ChallengeEditor::edit_budget(Budget& budget) {
    constexpr int usual_cells = 500;
    const std::string& material = editor_.brush.material;
    edit_list(budget.materials, [&](Allowance& each) { note(edit_amount(each)); });
    edit_list(budget.tools, [&](Allowance& each) { note(edit_amount(each)); });
    if (button("Allow this material") && find_allowance(budget.materials, material) == nullptr) {
        budget.materials.push_back({material, usual_cells});
        is_dirty_ = true;
    }
    tooltip("The one that is chosen in the palette");
    ImGui::SameLine();
    if (!begin_menu("Allow a tool", "Allow a tool")) return;
    for (const std::string_view name : tool_names) {
        if (find_allowance(budget.tools, name) != nullptr || !menu_item(std::string(name))) continue;
        budget.tools.push_back({std::string(name)});
        is_dirty_ = true;
    }
    ImGui::EndCombo();
}

void ChallengeEditor::edit_locked_areas() {
    section_with_tool(editor_, "Locked areas", ToolId::Lock);
    edit_list(draft_.locked, [](Rect area) {
        text(fmt::format("{} × {} at {}, {}", area.width(), area.height(), area.left, area.top));
    });
}

void ChallengeEditor::edit_rules() {
    note(text_field("Title", draft_.title, "Its title"));
    edit_goals();
    ImGui::Separator();
    if (bool has_budget = draft_.budget.has_value(); checkbox("Only what a budget allows", has_budget)) {
        draft_.budget = has_budget ? std::optional(Budget{}) : std::nullopt;
        is_dirty_ = true;
    }
    if (draft_.budget) edit_budget(*draft_.budget);
    edit_locked_areas();
    ImGui::Separator();
    dim_text(
        "While you build, nothing is locked or won. Start it, and then save the world: that file is the "
        "challenge.");
}

void ChallengeEditor::edit_script(Gui& gui) {
    const std::optional<Script> edited = script_pane_.draw(gui, {"", draft_.script.code, draft_.script.error});
    if (!edited) return;
    game_.set_scene_script(*edited, true);
    draft_.script = game_.shown().challenge.script;
}

void ChallengeEditor::draw(Gui& gui, FreeArea& space) {
    if (!is_dirty_) draft_ = game_.shown().challenge;
    if (begin_side_panel(gui, "challenge", "Make a challenge", "F4", shows_script_ ? ScriptPane::width : 320,
                         space))
        ui_.show_challenge_editor = false;
    ImGui::BeginDisabled(!draft_.is_draft);
    const bool starts = primary_button("Start it");
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(draft_.is_draft);
    if (button("Go on building")) is_dirty_ = true;
    ImGui::EndDisabled();
    choice_row(shows_script_, {"Rules", "Script"});
    shows_script_ ? edit_script(gui) : edit_rules();
    end_panel();

    // The draft is applied only when a drag or the typing has ended, so that the edit is one undo step.
    if (!starts && (!is_dirty_ || ImGui::IsAnyItemActive())) return;
    is_dirty_ = false;
    draft_.is_draft = !starts;
    if (draft_.budget)
        for (std::vector<Allowance>* list : {&draft_.budget->materials, &draft_.budget->tools})
            for (Allowance& allowance : *list) allowance.used = 0;
    game_.act(draft_);
    if (starts) game_.mark_start();
    editor_.ensure_valid_material();
}

}  // namespace scree

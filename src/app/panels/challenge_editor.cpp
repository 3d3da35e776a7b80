#include "app/panels/challenge_editor.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

namespace scree {
namespace {

void section_with_tool(Editor& editor, std::string_view title, ToolId id) {
    ImGui::Separator();
    ImGui::AlignTextToFramePadding();
    heading(title);
    ImGui::SameLine();
    if (flat_button(fmt::format("{}  Add##{}", tool(id).icon, title), editor.toolbox.chosen == id))
        editor.choose_tool_with_hint(id);
}

/// An amount of 0 stands for no limit.
bool edit_amount(Allowance& allowance) {
    constexpr int most = 1'000'000;
    int amount = allowance.amount == Allowance::unlimited ? 0 : allowance.amount;
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 6);
    const bool has_changed = ImGui::DragInt("##amount", &amount, 2, 0, most, amount == 0 ? "no limit" : "%d",
                                            ImGuiSliderFlags_AlwaysClamp);
    if (has_changed) allowance.amount = amount == 0 ? Allowance::unlimited : amount;
    ImGui::SameLine();
    text(display_name(allowance.name));
    return has_changed;
}

}  // namespace

void ChallengeEditor::edit_list(auto& list, auto edit) {
    ImGui::PushID(&list);
    for (std::size_t index = 0; index < list.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        const bool is_removed = flat_button(icon::close);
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
        bool has_changed = ImGui::Button(is_ceiling ? "at most###bound" : "at least###bound");
        is_ceiling = is_ceiling != has_changed;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(ImGui::GetFontSize() * 4);
        has_changed = ImGui::DragInt("##amount", &amount, 2, 0, goal.area.width() * goal.area.height(), "%d",
                                     ImGuiSliderFlags_AlwaysClamp) ||
                      has_changed;
        if (has_changed)
            std::tie(goal.at_least, goal.at_most) =
                is_ceiling ? std::pair(0, amount) : std::pair(amount, Goal::unbounded);
        note(has_changed);
        ImGui::SameLine();
        text(display_name(goal.material));
        if (const Material* material = game_.catalogue().find(goal.material);
            material != nullptr && material->conducts) {
            ImGui::SameLine();
            note(ImGui::Checkbox("live", &goal.live));
        }
    });
}

void ChallengeEditor::edit_budget(Budget& budget) {
    constexpr int usual_cells = 500;
    const std::string& material = editor_.brush.material;
    edit_list(budget.materials, [&](Allowance& each) { note(edit_amount(each)); });
    edit_list(budget.tools, [&](Allowance& each) { note(edit_amount(each)); });
    if (ImGui::Button("Allow this material") && find_allowance(budget.materials, material) == nullptr) {
        budget.materials.push_back({material, usual_cells});
        is_dirty_ = true;
    }
    tooltip("The one that is chosen in the palette");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##tool", "Allow a tool")) return;
    for (const std::string_view name : tool_names) {
        if (find_allowance(budget.tools, name) != nullptr || !ImGui::Selectable(std::string(name).c_str()))
            continue;
        budget.tools.push_back({std::string(name)});
        is_dirty_ = true;
    }
    ImGui::EndCombo();
}

void ChallengeEditor::edit_areas_and_signs() {
    section_with_tool(editor_, "Locked areas", ToolId::Lock);
    edit_list(draft_.locked, [](Rect area) {
        text(fmt::format("{} × {} at {}, {}", area.width(), area.height(), area.left, area.top));
    });
    section_with_tool(editor_, "Signs", ToolId::Sign);
    edit_list(draft_.signs, [&](Sign& sign) {
        ImGui::SetNextItemWidth(-1);
        if (std::string words = sign.text; text_field("##words", words) && words.size() <= Sign::longest) {
            sign.text = words;
            is_dirty_ = true;
        }
    });
}

void ChallengeEditor::draw(Gui& gui, FreeArea& space) {
    if (!is_dirty_) draft_ = game_.shown().challenge;
    const float width = std::min(gui.scaled(320), (space.last.x - space.first.x) * 0.45F);
    space.last.x -= width;
    gui.begin_panel("challenge", {space.last.x, space.first.y}, {width, space.last.y - space.first.y});
    if (title_row("Make a challenge", "F4")) ui_.show_challenge_editor = false;

    ImGui::SetNextItemWidth(-1);
    note(text_field("##title", draft_.title, "Its title"));
    edit_goals();
    ImGui::Separator();
    if (bool has_budget = draft_.budget.has_value();
        ImGui::Checkbox("Only what a budget allows", &has_budget)) {
        draft_.budget = has_budget ? std::optional(Budget{}) : std::nullopt;
        is_dirty_ = true;
    }
    if (draft_.budget) edit_budget(*draft_.budget);
    edit_areas_and_signs();

    ImGui::Separator();
    ImGui::BeginDisabled(!draft_.is_draft);
    const bool starts = primary_button("Start it");
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Go on building")) is_dirty_ = true;
    ImGui::PushTextWrapPos();
    dim_text(
        "While you build, nothing is locked or won. Start it, and then save the world: that file is the "
        "challenge.");
    ImGui::PopTextWrapPos();
    ImGui::End();

    // The draft is applied only when a drag or the typing has ended, so that the edit is one undo step.
    if (!starts && (!is_dirty_ || ImGui::IsAnyItemActive())) return;
    is_dirty_ = false;
    draft_.is_draft = !starts;
    if (draft_.budget)
        for (std::vector<Allowance>* list : {&draft_.budget->materials, &draft_.budget->tools})
            for (Allowance& allowance : *list) allowance.used = 0;
    game_.act(draft_);
    editor_.ensure_valid_material();
}

}  // namespace scree

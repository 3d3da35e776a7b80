#include "app/widgets/code_field.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace scree {
namespace {

/// Gives a line that has just been started the indentation of the one before. The user data is the length of
/// the text in the last frame.
int keep_indentation(ImGuiInputTextCallbackData* field) {
    const std::string_view before(field->Buf, field->CursorPos);
    const std::size_t last_length = *static_cast<const std::size_t*>(field->UserData);
    if (static_cast<std::size_t>(field->BufTextLen) != last_length + 1 || !before.ends_with('\n')) return 0;
    const std::string_view lines = before.substr(0, before.size() - 1);
    const std::string_view line = lines.substr(lines.rfind('\n') + 1);
    const std::string indentation(std::min(line.size(), line.find_first_not_of(' ')), ' ');
    if (!indentation.empty()) field->InsertChars(field->CursorPos, indentation.c_str());
    return 0;
}

std::string_view line_of(std::string_view code, int number) {
    for (; number > 1 && code.find('\n') != std::string_view::npos; --number)
        code.remove_prefix(code.find('\n') + 1);
    return code.substr(0, code.find('\n'));
}

void mark_error(ImGuiWindow& field, std::string_view code, const ScriptError& error, float top) {
    const std::string_view line = line_of(code, error.line);
    const float line_width = ImGui::CalcTextSize(line.data(), line.data() + line.size()).x;
    ImDrawList& canvas = *field.DrawList;
    canvas.PushClipRect(field.InnerClipRect.Min, field.InnerClipRect.Max);
    canvas.AddRectFilled({field.Pos.x, top}, {field.Pos.x + field.Size.x, top + ImGui::GetFontSize()},
                         with_opacity(error_color, 0.16F));
    canvas.AddText({field.Pos.x + line_width + 2 * ImGui::GetFontSize(), top}, error_color,
                   truncated_for_display(error.cause).c_str());
    canvas.PopClipRect();
}

}  // namespace

bool code_field(const char* name, std::string& code, float height, const std::optional<ScriptError>& error) {
    Gui& gui = Gui::current();
    ImGui::PushFont(Gui::code_font());
    const Vec2 padding{gui.scaled(6), gui.scaled(4)};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im(padding));
    const auto lines = static_cast<int>(std::ranges::count(code, '\n')) + 1;
    const float gutter = ImGui::CalcTextSize(std::to_string(std::max(lines, 10)).c_str()).x + padding.x;
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());

    ImGui::SetCursorScreenPos(im(corner + Vec2{gutter, 0}));
    std::size_t length = code.size();
    const bool has_changed =
        ImGui::InputTextMultiline((std::string("##") + name).c_str(), &code, {-1, height},
                                  ImGuiInputTextFlags_CallbackEdit, keep_indentation, &length);
    gui.note_item(name);
    const bool is_active = ImGui::IsItemActive();
    if (is_active) gui.note_code_field();

    // ImGui draws the field as a child window, which has the scroll position.
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindowRead()->DC.ChildWindows;
    ImGuiWindow* field = children.empty() ? nullptr : children.back();
    const float own_scroll = field != nullptr ? field->Scroll.y : 0;
    const float scroll = is_active ? gui.page_scroll().value_or(own_scroll) : own_scroll;
    const float pitch = ImGui::GetFontSize();
    const auto top_of = [&](int line) {
        return corner.y + padding.y - scroll + pitch * static_cast<float>(line - 1);
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect(im(corner), im(corner + Vec2{gutter, height}), true);
    for (int line = std::max(1, static_cast<int>(scroll / pitch));
         line <= lines && top_of(line) < corner.y + height; ++line) {
        const std::string number = std::to_string(line);
        canvas.AddText({corner.x + gutter - padding.x - ImGui::CalcTextSize(number.c_str()).x, top_of(line)},
                       error && error->line == line ? error_color : ImGui::GetColorU32(ImGuiCol_TextDisabled),
                       number.c_str());
    }
    canvas.PopClipRect();
    if (field != nullptr && error && error->line > 0) mark_error(*field, code, *error, top_of(error->line));
    ImGui::PopStyleVar();
    ImGui::PopFont();
    return has_changed;
}

}  // namespace scree

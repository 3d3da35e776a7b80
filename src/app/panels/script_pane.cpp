#include "app/panels/script_pane.hpp"

#include <fmt/format.h>

#include "app/widgets/code_field.hpp"

namespace scree {
namespace {

constexpr std::string_view first_material_script = R"(function update(atom)
  local dx, dy = atom:random(-1, 1), atom:random(-1, 1)
  if atom:get(dx, dy) == "empty" then
    atom:swap(dx, dy)
  end
end
)";

constexpr std::string_view first_scene_script = R"(function tick(world)
  local sand = world:count("sand")
  world:say("Sand: " .. sand .. " of 500")
  if sand >= 500 then
    world:win()
  end
end
)";

std::optional<ScriptError> load_error_of(const Script& script, bool is_of_scene) {
    if (script.text().size() > script_limits::longest_script)
        return ScriptError{
            0, fmt::format("it is longer than {} bytes, and cannot be kept.", script_limits::longest_script)};
    return is_of_scene ? scene_script_error(script) : material_script_error(script);
}

}  // namespace

/// Shows the subject's text if that has changed from outside, as by an undo.
void ScriptPane::follow(const Subject& subject) {
    if (material_ == subject.material && applied_ == subject.script.text()) return;
    material_ = subject.material;
    code_ = applied_ = subject.script.text();
    load_error_ = load_error_of(subject.script, material_.empty());
    edited_at_.reset();
    is_pending_ = false;
}

void ScriptPane::note_edit() {
    edited_at_ = ImGui::GetTime();
    is_pending_ = true;
    load_error_.reset();
}

std::optional<Script> ScriptPane::draw(Gui& gui, const Subject& subject) {
    constexpr double seconds_of_pause = 0.8;
    follow(subject);
    const std::optional<ScriptError> error = load_error_ || is_pending_ ? load_error_ : subject.stopped_by;
    const float height = std::max(gui.scaled(150), std::floor(ImGui::GetContentRegionAvail().y * 0.66F));
    if (code_field("Script", code_, height, error)) note_edit();
    const bool is_typing = ImGui::IsItemActive();

    if (error) {
        colored_text(error->line > 0 ? fmt::format("Line {}: {}", error->line, error->cause) : error->cause,
                     error_color);
    } else if (!code_.empty()) {
        dim_text(is_pending_ ? "It takes effect when you stop typing." : "It is in effect.");
    } else if (button("Start from an example")) {
        code_ = material_.empty() ? first_scene_script : first_material_script;
        note_edit();
    }
    draw_console();

    requests_.redraw = requests_.redraw || edited_at_.has_value();
    const bool has_paused = edited_at_ && ImGui::GetTime() - *edited_at_ > seconds_of_pause;
    if (!is_pending_ || (is_typing && !has_paused)) return std::nullopt;
    edited_at_.reset();
    Script script(code_);
    load_error_ = load_error_of(script, material_.empty());
    if ((load_error_ && is_typing) || code_.size() > script_limits::longest_script) return std::nullopt;
    is_pending_ = false;
    for (const std::string& line : script.printed()) console_.add({material_, line});
    return script;
}

void ScriptPane::draw_console() {
    ImGui::Separator();
    label_item("Console", width_of("Console") + 1, ImGui::GetColorU32(ImGuiCol_TextDisabled));
    ImGui::SameLine();
    if (flat_button("Clear")) console_.clear();
    const ScrollingList list("console");
    const bool is_at_end = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() && !Gui::current().is_touch_layout();
    ImGui::PushFont(Gui::code_font());
    for (const auto& [printed, times] : console_.lines())
        text(fmt::format("{}: {}{}", printed.material.empty() ? "scene" : printed.material, printed.text,
                         times > 1 ? fmt::format("  ({} times)", times) : ""));
    ImGui::PopFont();
    if (console_.lines().empty()) dim_text("What a script prints shows here.");
    if (is_at_end) ImGui::SetScrollHereY(1);
}

}  // namespace scree

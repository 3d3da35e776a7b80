#include "app/panels/inspector.hpp"

#include <fmt/format.h>

#include "app/window/icons.hpp"

namespace scree {
namespace {

/// The form for a joint's settings. Each drag of a slider, and each click, is one undo step.
class JointForm {
public:
    JointForm(Game& game, const Joint& joint) : game_(game), joint_(joint), settings_(joint.settings) {}

    void draw() {
        const JointKind kind = joint_.kind;
        if (kind == JointKind::Motor)
            slider("Speed", settings_.speed, ticks_per_second / radians_per_degree, {-720, 720},
                   "%.0f° a second");
        if (kind == JointKind::Piston || kind == JointKind::Rope)
            slider("Speed", settings_.speed, ticks_per_second, {-240, 240}, "%.0f cells a second");
        if (kind == JointKind::Motor || kind == JointKind::Piston)
            slider("Strength", settings_.strength, 1, {JointSettings::weakest, JointSettings::strongest},
                   "%.2f times", ImGuiSliderFlags_Logarithmic);
        if (kind == JointKind::Spring) {
            slider("Frequency", settings_.frequency, 1, {0.1F, 10}, "%.2f Hz", ImGuiSliderFlags_Logarithmic);
            slider("Damping", settings_.damping, 1, {0, 1}, "%.2f");
        }
        if (kind == JointKind::Gear) edit_ratio();
        if (is_hinge(kind) || can_be_driven(kind)) edit_limits();
        edit_breaking();
        if (can_be_driven(kind)) edit_keys();
        if (settings_ != joint_.settings) game_.continue_action(Adjust{joint_.id, settings_});
    }

private:
    void slider(const char* label, float& value, float shown_per_unit, std::pair<float, float> range,
                const char* format, ImGuiSliderFlags flags = 0) {
        float shown = value * shown_per_unit;
        if (ImGui::SliderFloat(label, &shown, range.first, range.second, format,
                               flags | ImGuiSliderFlags_AlwaysClamp))
            value = shown / shown_per_unit;
        if (ImGui::IsItemActivated()) game_.begin_action();
    }
    bool toggled(const char* label, bool is_on) {
        const bool clicked = ImGui::Checkbox(label, &is_on);
        if (clicked) game_.begin_action();
        return clicked;
    }

    void edit_ratio() {
        float magnitude = std::abs(settings_.ratio);
        slider("Ratio", magnitude, 1, {JointSettings::lowest_ratio, JointSettings::highest_ratio}, "%.2f to 1",
               ImGuiSliderFlags_Logarithmic);
        tooltip("The turns of the second body for each turn of the first");
        bool is_belt = settings_.ratio > 0;
        if (toggled("Both turn the same way", is_belt)) is_belt = !is_belt;
        settings_.ratio = is_belt ? magnitude : -magnitude;
    }

    void edit_limits() {
        auto& limits = settings_.limits;
        const bool turns = is_hinge(joint_.kind);
        if (joint_.kind != JointKind::Piston && toggled("Limits", limits.has_value())) {
            const std::array usual = turns ? std::array{-90 * radians_per_degree, 90 * radians_per_degree}
                                           : std::array{0.0F, joint_.length};
            limits = limits ? std::nullopt : std::optional(usual);
        }
        if (!limits) return;
        const Point size = game_.shown().grid.size();
        const auto far = static_cast<float>(turns ? 360 : std::max(size.x, size.y));
        const std::pair range{joint_.kind == JointKind::Rope ? 0 : -far, far};
        auto& [low, high] = *limits;
        slider("From", low, turns ? 1 / radians_per_degree : 1, range, turns ? "%.0f°" : "%.0f cells");
        high = std::max(low, high);
        slider("To", high, turns ? 1 / radians_per_degree : 1, range, turns ? "%.0f°" : "%.0f cells");
        low = std::min(low, high);
    }

    void edit_breaking() {
        constexpr float least = 100;
        float& limit = settings_.breaking_load;
        if (toggled("Breaks", limit > 0))
            limit = limit > 0 ? 0 : std::clamp(3 * joint_.load, least, JointSettings::greatest_load);
        ImGui::SameLine();
        dim_text(fmt::format("It bears {:.0f}", joint_.load));
        tooltip("In weights of a cell of water");
        if (limit > 0) slider("Above", limit, 1, {1, 1e6F}, "%.0f", ImGuiSliderFlags_Logarithmic);
    }

    void edit_keys() {
        constexpr std::array<const char*, keys_names.size()> names{
            "None", "Left and right", "Up and down", "Shift, left and right", "Shift, up and down"};
        int chosen = static_cast<int>(settings_.keys);
        if (!ImGui::Combo("Keys", &chosen, names.data(), names.size())) return;
        game_.begin_action();
        settings_.keys = static_cast<Keys>(chosen);
    }

    Game& game_;
    Joint joint_;  // This is a copy, because a command may move the world's joints in memory.
    JointSettings settings_;
};

void inspect_joint(Game& game, Editor& editor, Joint joint) {
    JointForm(game, joint).draw();
    const auto tool_button = [&](ToolId id, const char* label) {
        if (flat_button(fmt::format("{}  {}", tool(id).icon, label), editor.toolbox.chosen == id))
            editor.choose_tool_with_hint(id);
        ImGui::SameLine();
    };
    if (takes_wire(joint.kind)) {
        if (joint.is_wire_cut) dim_text("Its wire is cut.");
        tool_button(ToolId::Wire, joint.wire ? "Change its wire" : "Give it a wire");
        if (joint.is_wired() && flat_button("No wire")) game.act(Rewire{joint.id});
        if (!joint.is_wired()) ImGui::NewLine();
    }
    if (joint.kind != JointKind::Gear) tool_button(ToolId::Mount, "Mount on");
    if (flat_button(fmt::format("{}  Delete", icon::clear))) editor.delete_selected();
}

void inspect_body(Game& game, Editor& editor, const Body& body) {
    constexpr float step = 15 * radians_per_degree;
    dim_text(fmt::format("{} atoms, weighing {:.0f}", body.atom_count, body.mass));
    std::optional<Command> wanted;
    for (const auto& [label, way] : {std::pair{icon::turn_left, -1.0F}, {icon::rotate, 1.0F}}) {
        if (flat_button(label))
            wanted =
                Arrange{body.id, body.center_in_world(), (std::round(body.motion.angle / step) + way) * step};
        key_tooltip("Turn", "Shift+drag");
        ImGui::SameLine();
    }
    if (bool is_frozen = body.is_frozen; !body.is_player && ImGui::Checkbox("Frozen", &is_frozen))
        wanted = Freeze{body.id, is_frozen};
    ImGui::SameLine();
    if (flat_button(fmt::format("{}  Delete", icon::clear))) return editor.delete_selected();
    if (wanted) game.act(*wanted);
}

}  // namespace

void draw_inspector(Gui& gui, Game& game, Editor& editor, const FreeArea& space) {
    if (!game.is_busy()) editor.selection.refresh(game.world());
    const Joint* joint = game.shown().find_joint(editor.selection.joint);
    const Body* body = game.shown().find_body(editor.selection.body);
    if (joint == nullptr && is_one_of(editor.toolbox.chosen, {ToolId::Wire, ToolId::Mount}))
        editor.toolbox.chosen = ToolId::Paint;
    if (joint == nullptr && body == nullptr) return;

    gui.begin_card("inspector", {space.last.x - gui.scaled(12), space.first.y + gui.scaled(12)},
                   {gui.scaled(270), 0}, {1, 0});
    const bool is_belt = joint != nullptr && joint->kind == JointKind::Gear && joint->settings.ratio > 0;
    std::string title(joint == nullptr ? "body" : is_belt ? "belt" : name_of(joint->kind));
    title.front() = static_cast<char>(std::toupper(title.front()));
    if (title_row(title, "Esc"))
        editor.selection = {};
    else if (joint != nullptr)
        inspect_joint(game, editor, *joint);
    else
        inspect_body(game, editor, *body);
    ImGui::End();
}

}  // namespace scree

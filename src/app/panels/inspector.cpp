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
                   "%.2f times", Scale::Logarithmic);
        if (kind == JointKind::Spring) {
            slider("Frequency", settings_.frequency, 1, {0.1F, 10}, "%.2f Hz", Scale::Logarithmic);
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
                const char* format, Scale scale = Scale::Linear) {
        float shown = value * shown_per_unit;
        if (scree::slider(label, shown, range, format, scale)) value = shown / shown_per_unit;
        if (ImGui::IsItemActivated()) game_.begin_action();
    }
    bool toggled(const char* label, bool is_on) {
        const bool clicked = checkbox(label, is_on);
        if (clicked) game_.begin_action();
        return clicked;
    }

    void edit_ratio() {
        float magnitude = std::abs(settings_.ratio);
        slider("Ratio", magnitude, 1, {JointSettings::lowest_ratio, JointSettings::highest_ratio}, "%.2f to 1",
               Scale::Logarithmic);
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
        ImGui::AlignTextToFramePadding();
        dim_text(fmt::format("It bears {:.0f}", joint_.load));
        tooltip("In weights of a cell of water");
        if (limit > 0) slider("Above", limit, 1, {1, 1e6F}, "%.0f", Scale::Logarithmic);
    }

    void edit_keys() {
        constexpr std::array<const char*, keys_names.size()> labels{
            "No keys", "Keys: left and right", "Keys: up and down", "Keys: Shift, left and right",
            "Keys: Shift, up and down"};
        if (choice_menu("Keys", settings_.keys, labels)) game_.begin_action();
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
    for (const float way : {-1.0F, 1.0F}) {
        if (icon_button(way < 0 ? icon::turn_left : icon::rotate, way < 0 ? "Turn left" : "Turn right",
                        "Shift+drag"))
            wanted =
                Arrange{body.id, body.center_in_world(), (std::round(body.motion.angle / step) + way) * step};
        ImGui::SameLine();
    }
    if (bool is_frozen = body.is_frozen; !body.is_player && checkbox("Frozen", is_frozen))
        wanted = Freeze{body.id, is_frozen};
    ImGui::SameLine();
    if (flat_button(fmt::format("{}  Delete", icon::clear))) return editor.delete_selected();
    if (wanted) game.act(*wanted);
}

std::string title_for(const Joint* joint, const Body* body) {
    if (joint == nullptr) return body != nullptr ? "Body" : "Sign";
    std::string title(joint->kind == JointKind::Gear && joint->settings.ratio > 0 ? "belt"
                                                                                  : name_of(joint->kind));
    title.front() = static_cast<char>(std::toupper(title.front()));
    return title + (joint->second.on_body() ? "" : ", fixed to the world");
}

}  // namespace

/// All the typing in the field is one undo step.
void Inspector::inspect_sign(std::size_t index) {
    std::vector<Sign> signs = game_.shown().challenge.signs;
    // ImGui spends a new card's first frames on its layout, so the focus is requested until the field has it.
    if (requests_.focus_sign) focus_next_field();
    const bool has_changed = text_field("Sign's text", signs.at(index).text);
    if (ImGui::IsItemActivated()) game_.begin_action();
    if (ImGui::IsItemActive()) requests_.focus_sign = false;
    if (has_changed && signs[index].text.size() <= Sign::longest)
        game_.continue_action(SetSigns{std::move(signs)});
    if (flat_button(fmt::format("{}  Delete", icon::clear))) editor_.delete_selected();
}

bool Inspector::draw(Gui& gui, const FreeArea& space, Vec2 pointer) {
    if (!std::exchange(is_shown_, false)) is_at_top_ = pointer.y > (space.first.y + space.last.y) / 2;
    if (!game_.is_busy()) editor_.selection.refresh(game_.world());
    const Joint* joint = game_.shown().find_joint(editor_.selection.joint);
    const Body* body = game_.shown().find_body(editor_.selection.body);
    const std::optional<std::size_t> sign = editor_.selection.sign;
    const bool is_aiming = is_one_of(editor_.toolbox.chosen, {ToolId::Wire, ToolId::Mount});
    if (joint == nullptr && is_aiming) editor_.toolbox.chosen = ToolId::Paint;
    if (joint == nullptr && body == nullptr && (!sign || *sign >= game_.shown().challenge.signs.size()))
        return false;
    // On a phone the card covers much of the world, so it steps aside while the player works there.
    if (gui.is_touch_layout() && (is_aiming || editor_.toolbox.active_tool())) return false;

    const float margin = gui.scaled(gui.is_touch_layout() ? 4 : 12);
    const Vec2 room = space.size() - Vec2{2 * margin, 2 * margin};
    if (gui.is_touch_layout() && space.is_narrow())
        gui.begin_card("inspector",
                       {space.last.x - margin, is_at_top_ ? space.first.y + margin : space.last.y - margin},
                       {room.x, 0}, {1, is_at_top_ ? 0.0F : 1.0F},
                       std::min(room.y, std::max(room.y * 0.45F, gui.scaled(170))));
    else
        gui.begin_card("inspector", {space.last.x - margin, space.first.y + margin},
                       {gui.scaled(gui.is_touch_layout() ? 310 : 270), 0}, {1, 0}, room.y);
    if (title_row(title_for(joint, body), "Esc"))
        editor_.selection = {};
    else if (joint != nullptr)
        inspect_joint(game_, editor_, *joint);
    else if (body != nullptr)
        inspect_body(game_, editor_, *body);
    else
        inspect_sign(*sign);
    ImGui::End();
    is_shown_ = true;
    return true;
}

}  // namespace scree

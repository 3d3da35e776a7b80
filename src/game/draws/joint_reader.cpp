#include "game/draws/joint_reader.hpp"

#include "scree/game/scene_values.hpp"

namespace scree {

using namespace scene_values;

JointReader::JointReader(Fields& fields)
    : to_(fields.find("to")),
      speed_(fields.find("speed")),
      strength_(fields.find("strength")),
      limits_(fields.find("limits")),
      frequency_(fields.find("frequency")),
      damping_(fields.find("damping")),
      breaking_load_(fields.find("breaking_load")),
      keys_(fields.find("keys")),
      wire_(fields.find("wire")),
      ratio_(fields.find("ratio")) {
    for (std::size_t kind = 0; kind < shapes_.size(); ++kind)
        shapes_[kind] = fields.find(std::string(joint_names[kind]));
}

void JointReader::refuse_strays(std::optional<JointKind> kind) const {
    refuse_unless(kind && !has_separate_ends(*kind), {to_}, "a pin, a motor, a dynamo, a piston or a weld");
    refuse_unless(kind && can_be_driven(*kind), {speed_, keys_}, "a motor, a piston or a rope");
    refuse_unless(kind && takes_wire(*kind), {wire_}, "a motor, a piston, a rope, a gear or a dynamo");
    refuse_unless(kind == JointKind::Gear, {ratio_}, "a gear");
    refuse_unless(kind == JointKind::Motor || kind == JointKind::Piston, {strength_}, "a motor or a piston");
    refuse_unless(kind && (is_hinge(*kind) || kind == JointKind::Rope), {limits_},
                  "a pin, a motor, a dynamo or a rope");
    refuse_unless(kind == JointKind::Spring, {frequency_, damping_}, "a spring");
    refuse_unless(kind.has_value(), {breaking_load_}, "a joint");
}

float JointReader::read_ratio() const {
    const auto ratio =
        static_cast<float>(ratio_->number(-JointSettings::highest_ratio, JointSettings::highest_ratio));
    if (std::abs(ratio) < JointSettings::lowest_ratio)
        ratio_->refuse(
            "is too near to 0. Give at least 0.01 for a belt, or at most -0.01 for gears that mesh.");
    return ratio;
}

JointSettings JointReader::read_settings(JointKind kind) const {
    using Range = JointSettings;
    JointSettings settings = usual_settings(kind);
    const auto take = [](const Value* value, float& number, double low, double high) {
        if (value != nullptr) number = static_cast<float>(value->number(low, high));
    };
    // The lower limit is a float, which can be slightly above the decimal that it stands for. It is rounded, so
    // that a file may give exactly that decimal.
    const auto take_between = [&](const Value* value, float& number, float low, float high) {
        take(value, number, std::round(low * 1e3) / 1e3, high);
        number = std::clamp(number, low, high);
    };
    take_between(strength_, settings.strength, Range::weakest, Range::strongest);
    take_between(frequency_, settings.frequency, Range::lowest_frequency, Range::highest_frequency);
    take(damping_, settings.damping, 0, 1);
    take(breaking_load_, settings.breaking_load, 0, Range::greatest_load);
    if (ratio_ != nullptr) settings.ratio = read_ratio();
    if (keys_ != nullptr)
        settings.keys = static_cast<Keys>(keys_->choice({keys_names.begin(), keys_names.end()}));

    constexpr double fastest = Range::fastest * ticks_per_second;
    if (speed_ != nullptr)
        settings.speed = kind == JointKind::Motor
                             ? radians_a_tick(*speed_)
                             : static_cast<float>(speed_->number(-fastest, fastest)) / ticks_per_second;
    if (limits_ == nullptr) return settings;

    const auto& parts = limits_->tuple("[lowest, highest]");
    const auto limit = [&](const Value& part) {
        return is_hinge(kind) ? static_cast<float>(part.number(-36000, 36000)) * radians_per_degree
                              : static_cast<float>(part.number(0, Range::farthest_limit));
    };
    settings.limits = {limit(parts[0]), limit(parts[1])};
    if (!settings.has_ordered_limits()) limits_->refuse("has its lowest above its highest. Swap them.");
    return settings;
}

std::optional<Join> JointReader::read(Rect world) const {
    const auto found = std::ranges::find_if(shapes_, [](const Value* each) { return each != nullptr; });
    const auto kind =
        found != shapes_.end() ? std::optional(static_cast<JointKind>(found - shapes_.begin())) : std::nullopt;
    refuse_strays(kind);
    if (!kind) return std::nullopt;

    const Value& shape = **found;
    Join join{.kind = *kind, .settings = read_settings(*kind)};
    if (has_separate_ends(*kind) || kind == JointKind::Piston)
        std::tie(join.first, join.second) = ends(shape);
    else
        join.first = point(shape);
    if (kind == JointKind::Piston) {
        const Vec2 stroke = to_vec(join.second) - to_vec(join.first);
        if (stroke == Vec2{}) shape.refuse("has no stroke. Make its second point differ from its first.");
        if (length(stroke) > JointSettings::farthest_limit)
            shape.refuse("has a stroke that is longer than any world. Shorten it.");
        join.axis = stroke * (1 / length(stroke));
        join.settings.limits = {0, length(stroke)};
    }
    if (!has_separate_ends(*kind)) join.second = to_ != nullptr ? point(*to_) : join.first;
    if (wire_ != nullptr) join.wire = point(*wire_);
    if (join.wire && !world.contains(*join.wire))
        wire_->refuse("is outside the world. Give it a cell of a conductor.");
    return join;
}

}  // namespace scree

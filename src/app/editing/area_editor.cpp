#include "app/editing/area_editor.hpp"

#include <fmt/format.h>

namespace scree {
namespace {

std::vector<Join> tethers_out_of(const World& world, Rect area) {
    std::vector<Join> tethers;
    for (const Joint& joint : world.joints) {
        Point inner = world.cell_of(joint.first);
        Point outer = world.cell_of(joint.second);
        if (!is_tether(joint.kind) || area.contains(inner) == area.contains(outer)) continue;
        if (area.contains(outer)) std::swap(inner, outer);
        tethers.push_back({joint.kind, inner - area.corner(), outer, joint.settings, joint.length});
    }
    return tethers;
}

}  // namespace

bool AreaEditor::is_floating() const {
    constexpr int most_ticks = 30;
    const Timeline& timeline = game_.timeline();
    return floating_ && floating_->area == area_ && floating_->action != 0 &&
           floating_->action == timeline.action_to_undo() && floating_->generation == timeline.generation() &&
           timeline.world().tick - floating_->tick <= most_ticks;
}

bool AreaEditor::has_area() {
    area_ = area_.clipped_to(game_.world().grid.bounds());
    if (area_.empty()) notices_.show_info("Nothing is selected. Drag a box with the Select tool.");
    return !area_.empty();
}

std::shared_ptr<const Clip> AreaEditor::contents() {
    if (is_floating()) return floating_->clip;
    if (!has_area()) return nullptr;
    if (std::max(area_.width(), area_.height()) <= Clip::longest_side)
        return std::make_shared<const Clip>(copy_from(game_.world_at(area_), area_));
    notices_.show_info(fmt::format("What is moved can be {} cells each way. Select less.", Clip::longest_side));
    return nullptr;
}

bool AreaEditor::lift() {
    if (is_floating()) return true;
    floating_.reset();
    // A guest's world does not show the last move until the host has confirmed it.
    if (game_.awaits_paste() || !game_.allows(Cut{area_})) return false;
    if (auto clip = contents())
        floating_ = {
            .source = area_, .clip = std::move(clip), .tethers = tethers_out_of(game_.world_at(area_), area_)};
    return floating_.has_value();
}

Rect AreaEditor::kept_inside(Rect area) const {
    const Point room = game_.shown().grid.size() - area.size();
    return Rect::sized(
        {std::clamp(area.left, 0, std::max(0, room.x)), std::clamp(area.top, 0, std::max(0, room.y))},
        area.size());
}

Rect AreaEditor::moved_by(Point offset) const {
    return kept_inside(Rect::sized(area_.corner() + offset, area_.size()));
}

void AreaEditor::put_down(std::shared_ptr<const Clip> clip, Rect area) {
    if (floating_->action != 0) game_.undo();
    moves_.erase(floating_->action);
    game_.begin_action();
    if (!floating_->keeps_source) game_.continue_action(Cut{floating_->source});
    const bool has_changed = game_.continue_action(Paste{clip, area.corner()});
    for (Join tether : floating_->tethers) {
        tether.first = tether.first + area.corner();
        game_.continue_action(tether);
    }
    floating_->clip = std::move(clip);
    floating_->area = area_ = area;
    floating_->action = has_changed ? game_.action_to_undo() : 0;
    floating_->generation = game_.timeline().generation();
    floating_->tick = game_.world().tick;
    if (floating_->action != 0) moves_[floating_->action] = {floating_->source, area};
}

void AreaEditor::move_by(Point offset) {
    if (moved_by(offset) != area_ && lift()) put_down(floating_->clip, moved_by(offset));
}

void AreaEditor::turn() {
    if (!lift()) return;
    // The frame keeps its bottom edge, so that what stood on the ground is not turned into it. The division
    // rounds toward zero, so that two quarter turns bring the frame back to where it was.
    const int excess = area_.width() - area_.height();
    const Rect turned =
        kept_inside(Rect::sized(area_.corner() + Point{excess / 2, -excess}, {area_.height(), area_.width()}));
    if (turned.clipped_to(game_.world().grid.bounds()) != turned)
        return notices_.show_info("The world has no room to turn that.");
    for (Join& tether : floating_->tethers)
        tether.first = {area_.height() - 1 - tether.first.y, tether.first.x};
    put_down(std::make_shared<const Clip>(floating_->clip->turned_clockwise()), turned);
}

void AreaEditor::mirror() {
    if (!lift()) return;
    for (Join& tether : floating_->tethers) tether.first.x = area_.width() - 1 - tether.first.x;
    put_down(std::make_shared<const Clip>(floating_->clip->mirrored()), area_);
}

void AreaEditor::duplicate() {
    if (!lift()) return;
    floating_ = {.source = area_, .keeps_source = true, .clip = floating_->clip};
    const Point size = area_.size();
    const std::array places{moved_by({size.x, 0}), moved_by({-size.x, 0}), moved_by({0, -size.y}),
                            moved_by({0, size.y})};
    const auto overlap = [&](Rect place) {
        const Rect shared = place.clipped_to(area_);
        return shared.width() * shared.height();
    };
    put_down(floating_->clip, std::ranges::min(places, {}, overlap));
}

void AreaEditor::erase() {
    if (has_area()) game_.act(Cut{std::exchange(area_, {})});
}

void AreaEditor::convert(std::optional<std::string> material, std::optional<double> temperature) {
    if (has_area()) game_.act(Convert{area_, std::move(material), temperature});
}

void AreaEditor::prepare_for_undo() {
    if (const auto move = moves_.find(game_.action_to_undo()); move != moves_.end() && move->second.to == area_)
        area_ = move->second.from;
    floating_.reset();
}

}  // namespace scree

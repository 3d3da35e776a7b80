#include "app/tools/challenge_tools.hpp"

#include "app/tools/tool_context.hpp"

namespace scree {
namespace {

template <class Item>
void add_to_draft(ToolContext& context, std::vector<Item> Challenge::* list, Item item) {
    Challenge challenge = context.game.world().challenge;
    if ((challenge.*list).size() >= Challenge::most_of_each)
        return context.notices.show_info("A challenge has no room for more of those.");
    (challenge.*list).push_back(std::move(item));
    challenge.is_draft = true;
    context.game.act(std::move(challenge));
    context.editor.toolbox.chosen = ToolId::Paint;
}

std::optional<Rect> dragged_area(ToolContext& context, const Gesture& drag) {
    const Rect area = drag.box().clipped_to(context.game.world().grid.bounds());
    if (!drag.is_click() && !area.empty()) return area;
    context.notices.show_info("Drag a box in the world.");
    return std::nullopt;
}

}  // namespace

void add_goal(ToolContext& context, const Gesture& drag) {
    if (const std::optional<Rect> area = dragged_area(context, drag))
        add_to_draft(
            context, &Challenge::goals,
            Goal{context.editor.brush.material, *area, std::max(1, area->width() * area->height() / 2)});
}

void add_lock(ToolContext& context, const Gesture& drag) {
    if (const std::optional<Rect> area = dragged_area(context, drag))
        add_to_draft(context, &Challenge::locked, *area);
}

}  // namespace scree

#include "app/tools/selection_tools.hpp"

#include <fmt/format.h>

#include "app/tools/tool_context.hpp"

namespace scree::selection_tools {

void press_area(ToolContext& context, const Gesture& drag) {
    context.editor.selection = {};
    if (context.editor.clipboard.selection.contains(drag.from()))
        context.editor.toolbox.hand_over(ToolId::Move);
}

void select_area(ToolContext& context, const Gesture& drag) {
    context.editor.clipboard.selection =
        drag.is_click() ? Rect{} : drag.box().clipped_to(context.game.world().grid.bounds());
}

void move_area(ToolContext& context, const Gesture& drag) {
    if (drag.to() == drag.from())
        context.editor.clipboard.selection = {};
    else
        context.editor.area.move_by(drag.to() - drag.from());
}

void paste(ToolContext& context, const Gesture& drag) {
    try {
        if (const std::string news = context.editor.clipboard.paste(context.game, drag.to()); !news.empty())
            context.notices.show_info(news);
    } catch (const InputError& error) {
        context.notices.show_error(error.what());
    }
}

void place_sign(ToolContext& context, const Gesture& drag) {
    constexpr float tolerances_across_a_sign = 3;
    const Rect bounds = context.game.world().grid.bounds();
    std::vector<Sign> signs = context.game.world().challenge.signs;
    const auto distance = [&](const Sign& sign) { return length(to_vec(sign.cell - drag.from())); };
    auto sign = std::ranges::min_element(signs, {}, distance);
    if (sign != signs.end() && distance(*sign) <= tolerances_across_a_sign * context.for_shapes().tolerance()) {
        if (!drag.is_click()) sign->cell = bounds.clamp(sign->cell + drag.to() - drag.from());
    } else if (signs.size() < Challenge::most_of_each) {
        sign = signs.insert(signs.end(), {bounds.clamp(drag.to()), "Sign"});
        context.ui.requests.focus_sign = context.ui.requests.focus_pending = true;
    } else {
        return context.notices.show_info(fmt::format("A world can have {} signs.", Challenge::most_of_each));
    }
    context.editor.selection = {.sign = static_cast<std::size_t>(sign - signs.begin())};
    context.game.act(SetSigns{std::move(signs)});
}

}  // namespace scree::selection_tools

#include "app/tools/challenge_tools.hpp"

#include "app/session/session.hpp"

namespace scree {
namespace {

template <class Item>
void add_to_draft(Session& session, std::vector<Item> Challenge::* list, Item item) {
    Challenge challenge = session.world().challenge;
    if ((challenge.*list).size() >= Challenge::most_of_each)
        return session.notices.show_info("A challenge has no room for more of those.");
    (challenge.*list).push_back(std::move(item));
    challenge.is_draft = true;
    session.game.act(std::move(challenge));
    session.toolbox.chosen = ToolId::Paint;
}

std::optional<Rect> dragged_area(Session& session, const Gesture& drag) {
    const Rect area = drag.box().clipped_to(session.world().grid.bounds());
    if (!drag.is_click() && !area.empty()) return area;
    session.notices.show_info("Drag a box in the world.");
    return std::nullopt;
}

}  // namespace

void add_goal(Session& session, const Gesture& drag) {
    if (const std::optional<Rect> area = dragged_area(session, drag))
        add_to_draft(session, &Challenge::goals,
                     Goal{session.brush.material, *area, std::max(1, area->width() * area->height() / 2)});
}

void add_lock(Session& session, const Gesture& drag) {
    if (const std::optional<Rect> area = dragged_area(session, drag))
        add_to_draft(session, &Challenge::locked, *area);
}

void add_sign(Session& session, const Gesture& drag) {
    add_to_draft(session, &Challenge::signs, Sign{session.world().grid.bounds().clamp(drag.to()), "Sign"});
}

}  // namespace scree

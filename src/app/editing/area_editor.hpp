#pragma once

#include <map>

#include "app/session/game.hpp"

namespace scree {

/// The operations on the selected area: moving, turning, mirroring, duplicating, erasing and converting it.
///
/// A moved area is a floating selection, as in a drawing program. Each further move takes the last one back and
/// starts again from the original, so whatever the area has passed over is restored, and a run of moves is one
/// undo step. The area stops floating at the next other action, or after half a second of play.
class AreaEditor {
public:
    AreaEditor(Game& game, Rect& area, Notices& notices) : game_(game), area_(area), notices_(notices) {}

    /// Returns what a move would carry along, or null if the area is empty or too large.
    std::shared_ptr<const Clip> contents();
    /// Returns the area moved by an offset, but no farther than the edges of the world.
    Rect moved_by(Point offset) const;

    void move_by(Point offset);
    void turn();
    void mirror();
    /// Puts a copy beside the area, and selects that.
    void duplicate();
    void erase();
    void convert(std::optional<std::string> material, std::optional<double> temperature);

    /// Call this before an undo, so that the selection's frame goes back with its contents.
    void prepare_for_undo();

private:
    struct Floating {
        Rect source;
        bool keeps_source = false;
        std::shared_ptr<const Clip> clip;
        /// The ropes and springs that lead out of the area. Their first ends count from its corner.
        std::vector<Join> tethers;
        // These say how the last move left the timeline. The action is 0 if that move changed nothing.
        Rect area;
        int action = 0;
        int generation = 0;
        std::int64_t tick = 0;
    };

    /// The selected area before and after a move.
    struct Move {
        Rect from;
        Rect to;
    };

    bool is_floating() const;
    bool has_area();
    /// Makes the area float, if it does not already. Returns false, and tells the player, if it cannot.
    bool lift();
    void put_down(std::shared_ptr<const Clip> clip, Rect area);
    Rect kept_inside(Rect area) const;

    Game& game_;
    Rect& area_;
    Notices& notices_;
    std::optional<Floating> floating_;
    std::map<int, Move> moves_;  ///< Keyed by the number of the action.
};

}  // namespace scree

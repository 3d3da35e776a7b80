#pragma once

// Undo in a room. Going back in history would take everybody's work back, so there it is a command, which works
// from a record of what each of a person's actions did.

#include "scree/game/command.hpp"

namespace scree {

/// Adds what one command does to the record of its author's action. Construct it before the command is applied,
/// and call `finish` afterward.
class ActionRecorder {
public:
    ActionRecorder(const Order& order, World& world);
    /// The number of the action, or 0 if the command is no part of one.
    int action() const { return action_; }
    void finish();

private:
    struct Before {
        Point cell;
        MaterialId terrain = empty_id;
        std::optional<Color> paint;
    };

    void note_cell(Point cell);
    void list_edits(ActionRecord& record);

    const Order& order_;
    World& world_;
    int action_ = 0;
    int last_id_before_;
    std::vector<Before> cells_;  ///< The cells that the command may change, by row and then by column.
};

/// Takes back what is left of a person's last action. Returns a remark if some of it has to stay.
std::string undo_action(World& world, Bodies& bodies, PersonId person, Random random);

}  // namespace scree

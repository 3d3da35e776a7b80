#pragma once

// The stored fields of a challenge. transfer.hpp says how these lists are used.

#include "scree/game/fields/scripts.hpp"
#include "scree/world/challenge.hpp"

namespace scree {

void list_fields(auto& record, Either<Goal> auto& goal) {
    record.field("material", goal.material);
    record.field("area", goal.area);
    record.field("at_least", goal.at_least, 0, Goal::unbounded);
    record.field("at_most", goal.at_most, 0, Goal::unbounded);
    record.field("live", goal.live);
    record.field("keep", goal.keep);
    record.field("needs", goal.needs);
    record.field("count", goal.count, -1, Goal::unbounded);
}

void list_fields(auto& record, Either<Allowance> auto& allowance) {
    record.field("name", allowance.name);
    record.field("amount", allowance.amount, 0, Allowance::unlimited);
    record.field("used", allowance.used, 0, Allowance::unlimited / 2);
}

void list_fields(auto& record, Either<Budget> auto& budget) {
    record.field("materials", budget.materials);
    record.field("tools", budget.tools);
}

void list_fields(auto& record, Either<Sign> auto& sign) {
    record.field("cell", sign.cell);
    record.field("text", sign.text);
}

void list_fields(auto& record, Either<Challenge> auto& challenge) {
    record.field("title", challenge.title);
    record.field("goals", challenge.goals);
    record.field("budget", challenge.budget);
    record.field("locked", challenge.locked);
    record.field("signs", challenge.signs);
    record.field("script", challenge.script);
    record.field("draft", challenge.is_draft);
    record.field("ticks_held", challenge.ticks_held, 0, Challenge::ticks_to_hold);
}

}  // namespace scree

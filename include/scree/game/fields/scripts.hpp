#pragma once

// The stored fields of scripts. transfer.hpp says how these lists are used.

#include "scree/game/fields/transfer.hpp"
#include "scree/world/scripts.hpp"
#include "scree/world/validation.hpp"

namespace scree {

constexpr const auto& names_for(StoredValue::Kind /*any*/) {
    return StoredValue::kind_names;
}

template <class Archive>
void transfer(Archive& archive, Either<Script> auto& script) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a reader fills the copy
    Filled<Archive, std::string> text = script.text();
    archive.text(text);
    InvariantError::unless(text.size() <= script_limits::longest_script, "a script is too long");
    if constexpr (Archive::reads) script = Script(std::move(text));
}

void transfer(auto& archive, Either<StoredValue> auto& value) {
    using enum StoredValue::Kind;
    transfer(archive, value.kind);
    if (value.kind == Integer || value.kind == Flag) archive.number(value.integer);
    if (value.kind == Real) archive.number(value.real);
    if (value.kind == Text) archive.text(value.text);
}

void list_fields(auto& record, Either<Store::Entry> auto& entry) {
    record.field("depth", entry.depth);
    record.field("key", entry.key);
    record.field("value", entry.value);
}

void list_fields(auto& record, Either<Store> auto& store) {
    record.field("entries", store.entries);
}

void list_fields(auto& record, Either<ScriptError> auto& error) {
    record.field("line", error.line, 0, static_cast<int>(script_limits::longest_script) + 1);
    record.unhashed("cause", error.cause);
}

void list_fields(auto& record, Either<StoppedScript> auto& stopped) {
    record.field("material", stopped.material);
    record.field("error", stopped.error);
}

void list_fields(auto& record, Either<Score> auto& score) {
    record.field("amount", score.amount);
    record.field("unit", score.unit);
}

void list_fields(auto& record, Either<SceneScript> auto& script) {
    record.field("code", script.code);
    record.field("started_at", script.started_at, std::int64_t{0}, INT64_MAX / 2);
    record.field("error", script.error);
    record.field("store", script.store);
    record.field("message", script.message);
    record.field("why_lost", script.why_lost);
    record.field("score", script.score);
    record.field("signs", script.signs);
    record.field("locked", script.locked);
}

}  // namespace scree

#include "scree/files/saves/messages.hpp"

#include "files/saves/envelope.hpp"
#include "files/saves/layout.hpp"
#include "files/saves/reader.hpp"
#include "files/saves/soundness.hpp"
#include "files/saves/writer.hpp"
#include "scree/world/materials/translation.hpp"

namespace scree {
namespace message {

// NOLINTBEGIN(misc-use-internal-linkage): the archives find these by their arguments

inline constexpr auto kind_names =
    std::to_array<std::string_view>({"chat", "cursors", "orders", "checked", "resend", "welcome", "save_part",
                                     "steps", "confirmed", "check", "roster", "remark", "closed"});
inline constexpr auto purpose_names = std::to_array<std::string_view>({"world", "bug_report"});
constexpr PersonId last_person = most_people - 1;

constexpr const auto& names_for(const Message& /*any*/) {
    static_assert(kind_names.size() == std::variant_size_v<Message>);
    return kind_names;
}

constexpr const auto& names_for(SavePart::Purpose /*any*/) {
    return purpose_names;
}

void list_fields(auto& record, Either<Member> auto& member) {
    record.field("person", member.person, PersonId{0}, last_person);
    record.field("name", member.name);
    record.field("spectator", member.is_spectator);
    record.field("connected", member.is_connected);
}

void list_fields(auto& record, Either<Cursor> auto& cursor) {
    record.field("person", cursor.person, PersonId{0}, last_person);
    record.field("cell", cursor.cell);
    record.field("tool", cursor.tool);
}

void list_fields(auto& record, Either<Chat> auto& chat) {
    record.field("name", chat.name);
    record.field("text", chat.text);
}

void list_fields(auto& record, Either<Cursors> auto& cursors) {
    record.field("all", cursors.all);
}

void list_fields(auto& record, Either<Orders> auto& orders) {
    record.field("epoch", orders.epoch);
    record.field("first", orders.first_number, std::uint64_t{1}, UINT64_MAX / 2);
    record.field("orders", orders.orders);
}

void list_fields(auto& record, Either<Checked> auto& checked) {
    record.field("check", checked.check);
}

void list_fields(auto& record, Either<Resend> auto& resend) {
    record.field("failed_check", resend.failed_check);
}

void list_fields(auto& record, Either<Welcome> auto& welcome) {
    record.field("person", welcome.person, PersonId{1}, last_person);
    record.field("token", welcome.token);
    record.field("last_order", welcome.last_order);
}

void list_fields(auto& record, Either<SavePart> auto& part) {
    record.field("purpose", part.purpose);
    record.field("epoch", part.epoch);
    record.field("bytes", part.bytes);
    record.field("last", part.is_last);
    record.field("world", part.world_number);
}

void list_fields(auto& record, Either<Steps> auto& steps) {
    record.field("steps", steps.steps);
}

void list_fields(auto& record, Either<Confirmed> auto& confirmed) {
    record.field("last_order", confirmed.last_order);
}

void list_fields(auto& record, Either<Check> auto& check) {
    record.field("number", check.number);
    record.field("hash", check.hash);
}

void list_fields(auto& record, Either<Roster> auto& roster) {
    record.field("members", roster.members);
    record.field("paused", roster.is_paused);
}

void list_fields(auto& record, Either<Remark> auto& remark) {
    record.field("text", remark.text);
}

void list_fields(auto& /*record*/, Either<Closed> auto& /*closed*/) {}

// NOLINTEND(misc-use-internal-linkage)

}  // namespace message

std::string encode_message(const Message& message) {
    Writer writer;
    transfer(writer, message);
    return writer.finish();
}

Message decode_message(std::string_view bytes, Sender sender) {
    const std::string name = sender == Sender::Host ? "the host's message" : "the guest's message";
    try {
        Message message;
        Reader reader(bytes, name, format_version);
        if (sender == Sender::Guest) reader.allow_only_bare_materials();
        transfer(reader, message);
        reader.finish();
        if (const auto* steps = std::get_if<message::Steps>(&message)) validate(steps->steps);
        if (const auto* orders = std::get_if<message::Orders>(&message)) {
            InvariantError::unless(std::ranges::count(orders->orders, nullptr) == 0, "an order is missing");
            validate(orders->orders);
        }
        return message;
    } catch (const InvariantError& flaw) {
        refuse_as_damaged(name, flaw.what());
    }
}

Clip with_bare_materials(Clip clip) {
    MaterialLibrary library;
    for (const std::string& name : materials_in(clip)) {
        const Material& material = (*clip.materials)[clip.materials->id_of(name)];
        library.materials.push_back({.name = name,
                                     .keeps_color = material.keeps_color,
                                     .behavior = material.behavior,
                                     .density = material.density});
    }
    const auto table = MaterialTable::of(std::make_shared<const Catalogue>(std::move(library)));
    const Translation translation(*clip.materials, *table);
    Clip::for_each_atom(clip, [&](Atom& atom) { atom = translation(atom); });
    clip.materials = table;
    return clip;
}

std::uint32_t current_format() {
    return format_version;
}

}  // namespace scree

// A libFuzzer target for every reader. SCREE_FUZZ names the one to try: scene, materials, own_material,
// settings, picture, powder_toy, sandboxels, script, code, from_guest, from_host, save, recording or stamp. The
// last three take a 1 or a 2 after the name for an older format. What is read is then run for a few ticks,
// since a file that is let in must be safe.
#include <cstdlib>

#include "files/materials/own_material_file.hpp"
#include "files/saves/code_text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/foreign/foreign.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/saves/share_code.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/files/settings.hpp"
#include "scree/game/hash.hpp"
#include "scree/game/playback.hpp"
#include "scree/world/validation.hpp"
#include "support/foreign_saves.hpp"
#include "support/simulated_room.hpp"

namespace scree::test {
namespace {

/// Larger worlds are only slower.
constexpr int largest_side = 400;
constexpr int most_ticks = 8;

bool is_small(Point size) {
    return size.x <= largest_side && size.y <= largest_side;
}

const SharedCatalogue& usual_materials() {
    static const auto materials = checked(builtin_library());
    return materials;
}

/// Returns the hash of the world in which the run ends.
std::uint64_t run(Scene scene, const SharedCatalogue& materials) {
    if (!is_small(scene.size)) return 0;
    Workers workers(1);
    Sandbox sandbox(std::move(scene), materials, workers);
    for (int tick = 0; tick < most_ticks; ++tick) sandbox.tick();
    validate(sandbox.world());
    return hash_of(sandbox);
}

void try_materials(std::string_view text) {
    MaterialLibrary library = usual_materials()->library();
    parse_materials(text, "fuzz", library);
    const auto materials = checked(library, std::array{std::filesystem::path("fuzz")});
    Scene scene{.size = {40, 40}};
    for (const Material& material : materials->materials())
        scene.draws.push_back({0, Draw{.patches = {{material.name, Rect{0, 0, 40, 40}}}, .fill = 0.02}});
    run(scene, materials);
}

/// Runs the text as the script of a material and as that of a scene. A second run finds the interpreters used,
/// and must end alike.
void try_script(const std::string& text) {
    if (text.size() > script_limits::longest_script) return;
    MaterialLibrary library{{{.name = "sand", .behavior = Behavior::Powder},
                             {.name = "water", .behavior = Behavior::Liquid},
                             {.name = "wood"},
                             {.name = "air", .behavior = Behavior::Gas},
                             {.name = "goo", .script = Script(text)}}};
    const Scene scene{.size = {80, 40},
                      .draws = {{0, Draw{.patches = {{"goo", Rect{62, 2, 65, 3}}}}}},
                      .challenge = {.script = {.code = library.materials.back().script}},
                      .materials = checked(library)};
    const std::uint64_t first = run(scene, scene.materials);
    if (run(scene, scene.materials) != first) throw std::logic_error("the two runs differ");
}

void try_own_material(std::string_view text) {
    const OwnMaterialFile file(text, "fuzz");
    MaterialLibrary library = with_missing(usual_materials()->library(), file.needs());
    if (!file.is_made() && library.find(file.name()) == nullptr) return;
    file.apply_to(library).text();
    drop_undefined_products(library);
    checked(library);
}

/// The input is what lies behind the checksum and the compression, which a fuzzer would never get past.
void try_body(FileKind kind, std::string_view body, std::uint32_t version) {
    const std::string file = seal({kind, "", std::string(body), version});
    if (kind == FileKind::Stamp)
        return void(run({.size = {100, 80},
                         .draws = {{0, Paste{std::make_shared<const Clip>(decode_stamp(file, "fuzz")), {}}}}},
                        usual_materials()));

    const Recording recording = decode(file, "fuzz");
    if (!is_small(recording.end->world.size) || !std::ranges::all_of(recording.takes, [](const Take& take) {
            return is_small(take.start->world.size);
        }))
        return;
    Workers workers(1);
    Timeline timeline(workers, {.budget = 0});
    if (kind == FileKind::Save) {
        timeline.open(recording);
    } else {
        Playback playback(recording, timeline);
        for (int tick = 0; tick < 10 * most_ticks; ++tick) playback.advance(timeline);
    }
    for (int tick = 0; tick < most_ticks; ++tick) timeline.tick();
}

void try_foreign(std::string_view file, const std::filesystem::path& name) {
    if (auto scene = read_foreign(file, name, usual_materials())) run(std::move(*scene), usual_materials());
}

void try_code(std::string_view input) {
    const std::string code =
        has_share_code(input) ? std::string(input) : as_code({FileKind::Save, "", std::string(input)});
    const auto shared = read_share_code(code, "fuzz");
    const auto* save = std::get_if<Save>(&shared);
    if (save == nullptr || !is_small(save->contents.end->world.size)) return;
    Workers workers(1);
    Sandbox sandbox(*save->contents.end, workers);
    for (int tick = 0; tick < most_ticks; ++tick) sandbox.tick();
    validate(sandbox.world());
}

/// Puts a message on the line of a room, as if the guest or the host had sent it.
void try_message(const std::string& message, Sender sender) {
    static const auto materials = checked(MaterialLibrary{{{.name = "sand", .behavior = Behavior::Powder},
                                                           {.name = "water", .behavior = Behavior::Liquid},
                                                           {.name = "smoke", .behavior = Behavior::Gas},
                                                           {.name = "wood"}}});
    SimulatedRoom room({.size = {60, 40},
                        .draws = {{0, Draw{.patches = {{"wood", Rect{10, 4, 20, 9}}}, .body = BodyOptions{}}}}},
                       materials);
    const SimulatedRoom::Visitor& visitor = room.join();
    room.run(2);
    const auto bytes = std::make_shared<const std::string>(message);
    (sender == Sender::Guest ? visitor.line.wire->to_host : visitor.line.wire->to_guest)
        .packets.push_back({0, bytes});
    // The same bytes are also tried as a stranger's first message, and as an invitation.
    room.connect()->send(bytes);
    room.run(most_ticks);
    // A world that is asked for again may take half a second to come.
    room.settle(40);
    validate(room.timeline.world());
    validate(visitor.timeline.world());
    if (sender == Sender::Guest && !visitor.guest.has_ended() && !room.agrees(visitor))
        throw std::logic_error("the guest differs from the host");
    net::Invitation::parse(message);
}

std::string_view chosen_reader() {
    const char* name = std::getenv("SCREE_FUZZ");  // NOLINT(concurrency-mt-unsafe): nothing sets any
    return name != nullptr ? name : "scene";
}

void try_input(std::string_view input) {
    const std::string_view reader = chosen_reader();
    if (reader == "scene") run(parse_scene(input, "/nowhere/fuzz", *usual_materials()), usual_materials());
    if (reader == "materials") try_materials(input);
    if (reader == "script") try_script(std::string(input));
    if (reader == "own_material") try_own_material(input);
    if (reader == "settings") parse_settings(input, "fuzz");
    if (reader == "picture") decode_picture(input, "fuzz");
    if (reader == "code") try_code(input);
    if (reader == "from_guest") try_message(std::string(input), Sender::Guest);
    if (reader == "from_host") try_message(std::string(input), Sender::Host);
    if (reader == "sandboxels") try_foreign(input, "fuzz.sbxls");
    if (reader == "powder_toy")
        try_foreign(input.starts_with("OPS") ? std::string(input) : powder_toy_save(std::string(input)),
                    "fuzz.cps");
    const std::uint32_t version = reader.ends_with('1') ? 1 : reader.ends_with('2') ? 2 : format_version;
    if (reader.starts_with("save")) try_body(FileKind::Save, input, version);
    if (reader.starts_with("recording")) try_body(FileKind::Recording, input, version);
    if (reader.starts_with("stamp")) try_body(FileKind::Stamp, input, version);
}

void write_message_seeds(const std::filesystem::path& folder, const std::vector<Step>& steps) {
    int number = 0;
    const auto write = [&](const Message& message) {
        replace_file(folder / std::to_string(++number), encode_message(message));
    };
    for (const Step& step : steps) {
        write(message::Orders{1, 1, {step, std::make_shared<const Order>(Order{Undo{}})}});
        write(message::Steps{{step, nullptr}});
    }
    for (const Message& message : std::initializer_list<Message>{
             message::Chat{"a", "b"}, message::Cursors{{{1, Point{3, 4}, "sand"}}}, message::Checked{1},
             message::Resend{1}, message::Welcome{2, "a", 1}, message::SavePart{{}, 2, "a", true},
             message::Confirmed{1}, message::Check{1, 2}, message::Roster{{{1, "a"}}}, message::Remark{"a"},
             message::Closed{}})
        write(message);
    replace_file(folder / "hello", "scree hello\n1\nkey\n\nname\nhttp://[::1]:80/a#room=0a");
}

/// The samples as seeds, with a dozen materials in place of all, or most mutations would fall in their text.
void write_seeds(const std::filesystem::path& folder) {
    MaterialLibrary few;
    parse_materials(read_file(SCREE_SOURCE_DIR "/tests/fuzz/few_materials.toml", SIZE_MAX), "few", few);
    const auto materials = checked(few);
    Workers workers(1);
    Timeline timeline(workers, {.records = true});
    timeline.open(
        parse_scene(read_file(SCREE_SOURCE_DIR "/tests/fuzz/small_scene.toml", SIZE_MAX), "small", *materials),
        materials);
    const auto clip = std::make_shared<const Clip>(copy_from(timeline.world(), {10, 2, 30, 12}));
    std::vector<Step> steps;
    for (const Command& command : std::initializer_list<Command>{
             Paste{std::make_shared<const Clip>(with_bare_materials(*clip)), {30, 0}},
             Draw{.patches = {{"wood", Circle{{40, 9}, 3}}}, .body = BodyOptions{}},
             Join{.first = {12, 6}, .second = {12, 6}}, Grab{{12, 6}}, Pull{{9, 9}}, Fill{{1, 1}, "smoke"},
             Warm{{{9, 30}, 3}, 500}, Push{{{9, 30}, 3}, {1, -2}}, Blast{{40, 30}, 30},
             Gust{{20, 9}, 40, 4, {2, 0}}, Weather{{1, 0}, 5}, Steering{{1, 0}}}) {
        timeline.take(
            steps.emplace_back(std::make_shared<const Order>(Order{command, 1, Order::Role::BeginsAction})));
        timeline.tick();
    }
    if (chosen_reader().starts_with("from_")) write_message_seeds(folder, steps);
    Recording save = timeline.save();
    save.takes.clear();
    const auto write = [&](const char* reader, const std::string& file) {
        if (chosen_reader() == reader) replace_file(folder / "seed", unseal(file, reader).body);
    };
    write("save", encode(FileKind::Save, save, {}));
    write("recording", encode(FileKind::Recording, timeline.recording(), {}));
    write("stamp", encode_stamp(*clip));
    if (chosen_reader() == "code") {
        const std::string code = share_code(timeline.sandbox());
        replace_file(folder / "seed", from_code(code, "seed").body);
        replace_file(folder / "text", code);
    }
    if (chosen_reader() == "sandboxels") replace_file(folder / "seed", sandboxels_save);
    if (chosen_reader() == "powder_toy") {
        replace_file(folder / "seed", powder_toy_document());
        replace_file(folder / "packed", powder_toy_save(powder_toy_document()));
    }
    for (const auto& [reader, sample] : {std::pair("save1", "version-1/joints.scree"),
                                         {"recording1", "version-1/commands.replay"},
                                         {"stamp1", "version-1/joints.stamp"},
                                         {"save2", "version-2/renamed.scree"},
                                         {"recording2", "version-2/commands.replay"},
                                         {"stamp2", "version-2/lift.stamp"}})
        write(reader, read_file(std::filesystem::path(SCREE_SOURCE_DIR "/tests/samples") / sample, SIZE_MAX));
}

}  // namespace
}  // namespace scree::test

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these

/// The first argument is the folder of the corpus.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    if (*count > 1 && std::filesystem::is_directory((*arguments)[1])) scree::test::write_seeds((*arguments)[1]);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    try {
        scree::test::try_input(std::string(bytes, bytes + count));
    } catch (const scree::InputError&) {
        return 0;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

#include "scree/files/scenes/scene_file.hpp"

#include <fmt/format.h>

#include "files/materials/material_tables.hpp"
#include "files/scenes/challenge_reader.hpp"
#include "files/text/document.hpp"
#include "files/text/script_files.hpp"
#include "scree/base/embedded.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/pictures/picture_world.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/game/draw_reader.hpp"

namespace scree {
namespace {

std::string_view folder_of(Shelf shelf) {
    return shelf == Shelf::Gallery ? "assets/scenes/" : "assets/challenges/";
}

std::vector<Patch> read_image(const Value& image, Point corner, const Material* material,
                              const Catalogue& materials, Scene& scene) {
    const std::filesystem::path path = path_named_by(image);
    try {
        refuse_stream(path);
        const Picture whole = decode_picture(read_file(path, largest_binary_file), path.string());
        scene.sources.push_back(path);
        // The picture is cropped to the world, since a save has to store a draw that is still to come.
        const Rect shown = Rect::sized(here - corner, scene.size).clipped_to(whole.bounds());
        return patches_of(cropped(whole, shown), corner + shown.corner(), materials, material, path.string());
    } catch (const InputError& error) {
        image.refuse(fmt::format("names {}", error.what()));
    }
}

/// Returns the player's materials with the scene's own tables applied, or null if it has none.
SharedCatalogue own_materials_of(const Value* materials, const Value* reactions, const Catalogue& players,
                                 const std::filesystem::path& file) {
    if (materials == nullptr && reactions == nullptr) return nullptr;
    MaterialLibrary library = players.library();
    read_material_tables(materials, library);
    read_reaction_tables(reactions, library.reactions);
    check_scripts(materials, library);
    return checked(std::move(library), {&file, 1});
}

Scene read_scene(std::string_view bytes, const std::string& file, const Catalogue& players,
                 ScriptSource source) {
    Value root = parse_document(bytes, file);
    inline_script_files(root, source);
    Fields fields(root);
    Scene scene;
    if (const Value* title = fields.find("title")) scene.title = title->text();
    if (const Value* description = fields.find("description")) scene.description = description->text();
    if (const Value* seed = fields.find("seed")) scene.seed = seed->integer(0, INT64_MAX);
    if (const Value* edges = fields.find("edges"))
        scene.edges = static_cast<Edges>(edges->choice({edge_names.begin(), edge_names.end()}));
    if (const Value* mode = fields.find("structures"))
        scene.structures = static_cast<StructureMode>(
            mode->choice({structure_mode_names.begin(), structure_mode_names.end()}));
    if (const Value* sky = fields.find("backdrop"))
        scene.backdrop = static_cast<Backdrop>(sky->choice({backdrop_names.begin(), backdrop_names.end()}));
    if (const Value* wind = fields.find("wind")) {
        constexpr double fastest = fastest_wind * ticks_per_second;
        const auto& parts = wind->tuple("[vx, vy]");
        const auto speed = [&](const Value& part) {
            return static_cast<float>(part.number(-fastest, fastest) / ticks_per_second);
        };
        scene.weather.wind = {speed(parts[0]), speed(parts[1])};
    }
    if (const Value* celsius = fields.find("air_temperature"))
        scene.weather.celsius = celsius->number(coldest_celsius, hottest_celsius);
    fields.find("size");
    const Value* draws = fields.find("draw");
    const Value* own_materials = fields.find("material");
    const Value* own_reactions = fields.find("reaction");
    const ChallengeReader challenge(fields);
    fields.finish();

    const auto& size = fields.require("size", "[320, 200]").tuple("[width, height]");
    scene.size = {size[0].whole(Grid::smallest_side, Grid::largest_side),
                  size[1].whole(Grid::smallest_side, Grid::largest_side)};
    scene.materials = own_materials_of(own_materials, own_reactions, players, file);
    const Catalogue& materials = scene.materials ? *scene.materials : players;
    scene.challenge = challenge.read(Rect::sized({}, scene.size), materials);
    if (scene.challenge.can_be_won()) scene.challenge.title = scene.title;
    const auto images = [&](const Value& image, Point corner, const Material* material) {
        return read_image(image, corner, material, materials, scene);
    };
    if (draws != nullptr)
        for (const Value* draw : draws->items())
            scene.draws.emplace_back(read_draw(*draw, materials, scene.size, images)).line = draw->place.line;
    return scene;
}

}  // namespace

Scene parse_scene(std::string_view bytes, const std::string& file, const Catalogue& materials) {
    return read_scene(bytes, file, materials, ScriptSource::Disk);
}

std::vector<std::string> builtin_scene_names(Shelf shelf) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files())
        if (file.path.starts_with(folder_of(shelf)))
            names.push_back(std::filesystem::path(file.path).stem().string());
    return names;
}

Scene builtin_scene(const std::string& name, const Catalogue& materials, Shelf shelf) {
    const std::string path = fmt::format("{}{}.toml", folder_of(shelf), name);
    return read_scene(embedded_file(path), path, materials, ScriptSource::Embedded);
}

}  // namespace scree

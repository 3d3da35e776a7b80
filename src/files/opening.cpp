#include "scree/files/opening.hpp"

#include "files/text/document.hpp"
#include "scree/base/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/foreign/foreign.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/files/saves/share_code.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/scenes/scene_file.hpp"
#include "scree/game/hash.hpp"
#include "scree/world/census.hpp"

namespace scree {

namespace {

/// Returns the save's catalogue with the missing `materials` added and `files` applied, or null if that changes
/// nothing.
SharedCatalogue changed_catalogue(const Save& save, const Catalogue& materials,
                                  std::span<const std::filesystem::path> files) {
    const WorldImage& image = save.contents.end->world;
    const MaterialLibrary& own = image.materials->catalogue()->library();
    if (hash_of(own) == hash_of(materials.library())) return nullptr;
    const std::vector<std::string> held = materials_in(image.restore());
    const auto catalogue_of = [&](MaterialLibrary library) -> SharedCatalogue {
        read_materials(files, library);
        if (hash_of(library) == hash_of(own)) return nullptr;
        return std::make_shared<const Catalogue>(std::move(library));
    };
    SharedCatalogue catalogue = catalogue_of(with_missing(own, materials.library()));
    // The added materials may react with those in the save. If the products would not fit in a material table,
    // none is added.
    if (catalogue && catalogue->reach(held).size() > MaterialTable::most_materials)
        catalogue = catalogue_of(own);
    if (catalogue) MaterialTable::of(catalogue, held);
    return catalogue;
}

}  // namespace

Opening read_opening(const std::filesystem::path& path, const SharedCatalogue& materials, Matching matching) {
    // The first bytes choose the size limit. A pipe can be read only once, so it always gets the smaller limit.
    std::error_code ignored;
    const std::string head =
        std::filesystem::is_regular_file(path, ignored) ? read_start(path, signature_size) : "";
    const std::string bytes =
        read_file(path, kind_of(head) || is_picture(head) ? largest_binary_file : largest_text_file);
    const std::string file = path.string();
    const std::string extension = normalize_name(path.extension().string());

    if (kind_of(bytes) == FileKind::Recording) return decode(bytes, file);
    if (std::optional<Scene> scene = kind_of(bytes) ? std::nullopt : read_foreign(bytes, path, materials))
        return *scene;
    if (is_picture(bytes) || (is_named_as_picture(path) && !kind_of(bytes))) {
        Scene scene = scene_of(decode_picture(bytes, file), *materials, matching, file);
        scene.title = path.stem().string();
        return scene;
    }
    if (kind_of(bytes) || std::ranges::count(file_extensions, extension) > 0) return Save{decode(bytes, file)};
    if (extension != ".toml" && has_share_code(bytes)) {
        std::variant<Save, Clip> shared = read_share_code(bytes, file);
        if (auto* save = std::get_if<Save>(&shared)) return std::move(*save);
        throw InputError({file}, "this is the code of a selection, not a world. Paste it in the window.");
    }
    return parse_scene(bytes, file, *materials);
}

void apply(const Overrides& overrides, Opening& opening) {
    if (!overrides.seed && !overrides.schedule) return;
    const auto override = [&](auto& target) {
        const auto before = std::pair(target.seed, target.schedule);
        target.seed = overrides.seed.value_or(target.seed);
        target.schedule = overrides.schedule.value_or(target.schedule);
        return before != std::pair(target.seed, target.schedule);
    };
    if (auto* scene = std::get_if<Scene>(&opening)) {
        override(*scene);
        return;
    }
    auto* save = std::get_if<Save>(&opening);
    Snapshot changed = *(save != nullptr ? save->contents : std::get<Recording>(opening)).end;
    if (!override(changed.world.state)) return;
    if (save == nullptr)
        throw InputError({"wrong call"},
                         "a recording has its own seed and schedule. Leave out --seed and --schedule.");
    save->contents = {.end = std::make_shared<const Snapshot>(std::move(changed))};
}

std::optional<Playback> start(const Opening& opening, Timeline& timeline, const SharedCatalogue& materials,
                              std::span<const std::filesystem::path> files) {
    const auto* save = std::get_if<Save>(&opening);
    // This may throw. It comes first, so that the open world then stays, with its undo and its redo.
    const SharedCatalogue catalogue = save != nullptr ? changed_catalogue(*save, *materials, files) : nullptr;
    if (timeline.has_world()) timeline.mark();

    if (const auto* recording = std::get_if<Recording>(&opening)) return Playback(*recording, timeline);
    if (save != nullptr)
        timeline.open(save->contents);
    else
        timeline.open(std::get<Scene>(opening), materials);
    if (catalogue) timeline.redefine({catalogue});
    return std::nullopt;
}

}  // namespace scree

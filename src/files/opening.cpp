#include "scree/files/opening.hpp"

#include "files/text/document.hpp"
#include "files/text/text.hpp"
#include "scree/files/disk.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/files/saves/world_file.hpp"
#include "scree/files/scenes/scene_file.hpp"

namespace scree {

Opening read_opening(const std::filesystem::path& path, const MaterialTable& materials, Matching matching) {
    // A pipe can be read only once, so it has the smaller limit.
    std::error_code ignored;
    const std::string head = std::filesystem::is_regular_file(path, ignored) ? read_start(path, 8) : "";
    const std::string bytes =
        read_file(path, kind_of(head) || is_picture(head) ? largest_binary_file : largest_text_file);
    const std::string file = path.string();
    const std::string extension = normalize_name(path.extension().string());
    const bool named_as_picture = extension == ".png" || extension == ".jpg" || extension == ".jpeg";

    if (kind_of(bytes) == FileKind::Recording) return decode(bytes, file);
    if (is_picture(bytes) || (named_as_picture && !kind_of(bytes))) {
        Scene scene = scene_of(decode_picture(bytes, file), materials, matching);
        scene.title = path.stem().string();
        return scene;
    }
    if (kind_of(bytes) || std::ranges::count(file_extensions, extension) > 0) return Save{decode(bytes, file)};
    return parse_scene(bytes, file, materials);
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

std::optional<Playback> start(const Opening& opening, Timeline& timeline,
                              const std::shared_ptr<const MaterialTable>& materials,
                              std::span<const std::filesystem::path> files) {
    if (const auto* recording = std::get_if<Recording>(&opening)) return Playback(*recording, timeline);
    if (const auto* scene = std::get_if<Scene>(&opening)) {
        timeline.open(*scene, materials);
        return std::nullopt;
    }
    const Recording& save = std::get<Save>(opening).contents;
    const MaterialLibrary& own = save.end->world.materials->library();
    MaterialLibrary library = with_missing(own, materials->library());
    const std::string before = write_materials(own);
    if (before != write_materials(materials->library()))
        for (const std::filesystem::path& file : files)
            parse_materials(read_file(file, largest_text_file), file.string(), library);
    // Made first, since it may be refused, and the open world must then stay.
    auto table = write_materials(library) != before ? std::make_shared<const MaterialTable>(std::move(library))
                                                    : nullptr;
    timeline.open(save);
    if (table) timeline.adopt(std::move(table));
    return std::nullopt;
}

}  // namespace scree

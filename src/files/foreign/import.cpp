#include "files/foreign/import.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "files/materials/material_tables.hpp"
#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"
#include "scree/files/materials/material_merge.hpp"
#include "scree/world/materials/pattern.hpp"

namespace scree {
namespace {

std::string extension_of(const std::filesystem::path& path) {
    return normalize_name(path.extension().string());
}

/// Returns the printable characters among the first `most_bytes` of a text. Text from a foreign file may be in
/// any encoding, and must not send control codes to a terminal.
std::string printable(std::string_view text, std::size_t most_bytes) {
    std::string plain;
    for (text = text.substr(0, most_bytes); !text.empty();) {
        const Character each = take_character(text);
        if (each.code >= 0xa0 ? each.bytes.size() > 1 : each.code >= ' ' && each.code < 0x7f)
            plain += each.bytes;
    }
    return plain;
}

}  // namespace

bool is_named_as_foreign(const std::filesystem::path& path) {
    return is_one_of<std::string>(extension_of(path), {".cps", ".stm", ".sbxls"});
}

std::optional<Scene> read_foreign(std::string_view bytes, const std::filesystem::path& path,
                                  const SharedCatalogue& catalogue) {
    if (!bytes.starts_with("OPS1") && !is_named_as_foreign(path)) return std::nullopt;
    const bool is_sandboxels = !bytes.starts_with("OPS1") && extension_of(path) == ".sbxls";
    Scene scene = (is_sandboxels ? read_sandboxels : read_powder_toy)(bytes, path.string(), catalogue);
    scene.title = path.stem().string();
    return scene;
}

Import::Import(std::string game, std::string_view table, std::string file, const SharedCatalogue& catalogue)
    : game_(std::move(game)), file_(std::move(file)), players_materials_(catalogue->materials().size()) {
    const std::string path = fmt::format("assets/foreign/{}.toml", table);
    const Value root = parse_document(embedded_file(path), path);
    Fields fields(root);
    for (const Value& entry : fields.require("matches", "{}").entries())
        for (const std::string& element : words_of(entry.text())) matches_[element] = entry.key;
    if (const Value* numbers = fields.find("numbered")) numbered_ = words_of(numbers->text());
    if (const Value* names = fields.find("without_heat"))
        for (const std::string& name : words_of(names->text())) without_heat_.insert(name);
    MaterialLibrary library = catalogue->library();
    read_material_tables(fields.find("material"), library);
    read_reaction_tables(fields.find("reaction"), library.reactions);
    catalogue_ = std::make_shared<const Catalogue>(std::move(library));
}

void Import::refuse(const std::string& cause) const {
    throw InputError({file_}, fmt::format("this cannot be read as a {} save: {}.", game_, cause));
}

void Import::set_size(Point size) {
    constexpr int longest_side = 2048;
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longest_side)
        refuse(fmt::format("it is {} x {}, and must be from 1 to {} each way", size.x, size.y, longest_side));
    atoms_ = Raster<Atom>(size);
    scene_.size = {std::max(size.x, Grid::smallest_side), std::max(size.y, Grid::smallest_side)};
}

const Material* Import::match(std::string_view name) const {
    const auto found = matches_.find(name);
    if (found != matches_.end()) return catalogue_->find(found->second);
    // In the other games any solid may have a molten form. One with no match becomes molten metal or lava.
    constexpr std::string_view molten = "molten_";
    if (const Material* same = catalogue_->find(name); same != nullptr || !name.starts_with(molten))
        return same;
    const auto cold = matches_.find(name.substr(molten.size()));
    const Material* solid =
        catalogue_->find(cold != matches_.end() ? cold->second : name.substr(molten.size()));
    return solid == nullptr ? nullptr : catalogue_->find(solid->conducts ? "molten_metal" : "lava");
}

MaterialId Import::number(const Material* material) {
    if (material == nullptr || material->behavior == Behavior::Empty) return empty_id;
    const auto place = std::ranges::find(used_, material->name) - used_.begin();
    if (place == MaterialTable::most_materials) refuse("it has more materials than a world can hold");
    if (place == std::ssize(used_)) used_.push_back(material->name);
    return static_cast<MaterialId>(place + 1);
}

Heat Import::heat_of(const Element& element, const Material& material) const {
    if (material.thermostat || !element.celsius || without_heat_.contains(element.name)) return material.heat;
    // The other games' room temperatures differ from Scree's by a degree or two. Keeping that difference would
    // keep the whole world awake.
    constexpr double unnoticed = 2.5;
    double celsius = std::abs(*element.celsius - room_celsius) < unnoticed ? room_celsius : *element.celsius;
    // The atom was stable at this temperature in its own game. So it is kept a margin short of the temperatures
    // at which it would change state or ignite in Scree.
    constexpr double margin = 5;
    for (const std::optional<Heat> hottest :
         {material.when_hot ? std::optional(material.when_hot->at) : std::nullopt, material.burning.ignites_at})
        if (hottest && celsius > to_celsius(*hottest)) celsius = to_celsius(*hottest) - margin;
    if (material.when_cold && !material.remembers_melting() && celsius < to_celsius(material.when_cold->at))
        celsius = to_celsius(material.when_cold->at) + margin;
    return to_heat(celsius);
}

void Import::put(Point cell, const Element& element) {
    const Material* material = match(element.name);
    const Material* content = match(element.content);
    if (material == nullptr) {
        constexpr std::size_t longest_label = 40;
        ++unmatched_[printable(element.name, longest_label)];
        return;
    }
    if (!atoms_.bounds().contains(cell) || material->behavior == Behavior::Empty) return;
    // Only a ray is replaced. It may be passing through anything, and must not leave a hole in it.
    if (const MaterialId there = atoms_[cell].material;
        there != empty_id && !catalogue_->find(used_[there - 1])->is_ray())
        return;
    // A molten element that names its solid becomes the liquid which that solid melts into in Scree.
    if (material->remembers_melting() && content != nullptr && content->when_hot &&
        content->when_hot->into.shares.size() == 1)
        if (const Material* melt = catalogue_->find(content->when_hot->into.shares[0].material.name);
            melt->behavior == Behavior::Liquid)
            material = melt;

    Atom& atom = atoms_[cell] = {.material = number(material)};
    atom.shade = patterned_shade(material->pattern, cell, random_.pick(brightest_shade + 1));
    atom.heat = heat_of(element, *material);
    if (material->behavior == Behavior::Switch) atom.extras.switched_on = element.is_on ? 1 : 0;
    if (material->keeps_color) atom.extras.tint = material->colors[0];
    if (element.paint) atom.paint(element.paint);
    if (content == nullptr) return;
    if (material->remembers_melting() && content->when_hot) atom.extras.melted_from = number(content);
    if (material->behavior == Behavior::Cloner && content->is_movable()) {
        atom.extras.sample = number(content);
        atom.extras.sample_heat = content->heat;
    }
}

void Import::add_sign(Point cell, std::string_view text) {
    std::vector<Sign>& signs = scene_.challenge.signs;
    if (signs.size() < Challenge::most_of_each)
        signs.push_back({.cell = atoms_.bounds().clamp(cell), .text = printable(text, Sign::longest)});
    else
        ++unmatched_["signs"];
}

std::string Import::summary() const {
    constexpr std::size_t most_named = 60;
    std::vector<std::pair<std::string, int>> counts(unmatched_.begin(), unmatched_.end());
    std::ranges::stable_sort(counts, std::greater(), [](const auto& each) { return each.second; });
    std::vector<std::string> names;
    for (const auto& [name, count] : counts)
        if (names.size() < most_named) names.push_back(fmt::format("{} ({})", name, count));
    if (counts.size() > most_named) names.push_back(fmt::format("and {} more", counts.size() - most_named));
    return fmt::format("This is a {} save. Its circuits and machines may not work here.", game_) +
           (names.empty() ? "" : fmt::format(" Left out, for want of a match: {}.", fmt::join(names, ", ")));
}

/// Returns the player's materials as the import table has changed them, plus those of the table's own materials
/// that the save uses.
SharedCatalogue Import::used_catalogue() const {
    MaterialLibrary library = catalogue_->library();
    for (const Material& material : catalogue_->materials().subspan(players_materials_))
        if (std::ranges::count(used_, material.name) == 0) remove(library, material.name);
    return std::make_shared<const Catalogue>(std::move(library));
}

Scene Import::finish() {
    scene_.materials = used_catalogue();
    const auto clip =
        std::make_shared<Clip>(Clip{MaterialTable::of(scene_.materials, used_), std::move(atoms_)});
    const MaterialTable& table = *clip->materials;
    std::array<MaterialId, 256> ids{};
    std::ranges::transform(used_, ids.begin() + 1, [&](const std::string& name) { return table.id_of(name); });
    for (Atom& atom : clip->atoms.values()) {
        for (MaterialId* id : {&atom.material, &atom.extras.sample, &atom.extras.melted_from}) *id = ids[*id];
        if (table.bands().is_gas(atom.material)) atom.fall = longest_wander;
    }
    scene_.draws.push_back({0, Paste{clip, {}}});
    scene_.caveat = summary();
    return std::move(scene_);
}

}  // namespace scree

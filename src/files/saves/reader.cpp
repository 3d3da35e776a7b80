#include "files/saves/reader.hpp"

#include <fmt/format.h>

#include <numeric>

#include "files/saves/soundness.hpp"
#include "scree/base/text.hpp"

namespace scree {

Reader::Reader(std::string_view bytes, const std::string& file, std::uint32_t version)
    : in_(bytes, file), version_(version) {
    for (std::size_t left = in_.count(); left > 0; --left) names_.push_back(in_.text());
    for (std::size_t left = in_.count(); left > 0; --left) items_.push_back({in_.text()});
}

void Reader::refuse_unknown(std::string_view name) const {
    constexpr std::size_t longest_shown = 40;
    throw InputError({in_.file()},
                     fmt::format("a newer Scree wrote this, and this one does not know its '{}'. Update Scree.",
                                 abridged(name, longest_shown)));
}

void Reader::refuse_range() const {
    refuse_as_damaged(in_.file(), fmt::format("a '{}' in it is out of range", last_field_));
}

void Reader::find_fields() {
    constexpr std::size_t most_fields = 256;
    for (auto name = in_.number<std::uint16_t>(); name != 0; name = in_.number<std::uint16_t>()) {
        in_.require(name <= names_.size() && fields_.size() - first_field_ < most_fields,
                    "a field has no name");
        fields_.push_back({names_[name - 1], in_.text()});
    }
}

std::optional<std::string_view> Reader::take_field(std::string_view name) {
    const std::span open = std::span(fields_).subspan(first_field_);
    const auto found = std::ranges::find(open, name, &Field::name);
    if (found == open.end()) return std::nullopt;
    const std::string_view bytes = std::exchange(*found, fields_.back()).bytes;
    fields_.pop_back();
    last_field_ = name;
    return bytes;
}

void Reader::rename(std::string_view stored, std::string_view name) {
    if (const std::optional<std::string_view> bytes = take_field(stored)) fields_.push_back({name, *bytes});
}

SharedCatalogue Reader::catalogue_of(MaterialLibrary library) {
    constexpr int most_bare_catalogues = 16;
    const auto is_bare = [](const Material& material) {
        return material.script.text().empty() && material.tags.empty();
    };
    in_.require(!is_bare_ || (++catalogues_ <= most_bare_catalogues && library.reactions.empty() &&
                              library.materials.size() <= MaterialTable::most_materials &&
                              std::ranges::all_of(library.materials, is_bare)),
                "it brings materials of its own");
    return stored_catalogue(std::move(library), in_.file());
}

std::shared_ptr<const MaterialTable> Reader::renumber_for(const SharedCatalogue& catalogue,
                                                          std::span<const std::string> names) {
    in_.require(catalogue != nullptr && names.size() <= MaterialTable::most_materials,
                "its materials are not numbered");
    std::vector<std::size_t> indices;
    for (const std::string& name : names) {
        const Material* material = catalogue->find(name);
        in_.require(material != nullptr && material != &empty_material(),
                    "it numbers a material that it lacks");
        indices.push_back(catalogue->index_of(*material));
    }
    std::ranges::sort(indices);
    in_.require(std::ranges::adjacent_find(indices) == indices.end(), "it numbers a material twice");
    std::shared_ptr<const MaterialTable>& table = tables_[{catalogue, indices}];
    in_.require(!is_bare_ || std::ssize(tables_) <= catalogues_, "it numbers its materials in two ways");
    if (!table) table = std::make_shared<const MaterialTable>(catalogue, indices);

    std::iota(ids_.begin(), ids_.end(), 0);
    for (std::size_t index = 0; index < names.size(); ++index) ids_[index + 1] = table->id_of(names[index]);
    return table;
}

void Reader::renumber(int plane, std::span<std::uint8_t> bytes) const {
    if (!has_bit(material_id_planes, plane)) return;
    for (std::uint8_t& id : bytes) id = ids_[id];
}

}  // namespace scree

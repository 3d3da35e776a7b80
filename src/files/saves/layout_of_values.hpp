#pragma once

#include <optional>
#include <variant>

#include "files/saves/archive.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/game/shape.hpp"

namespace scree {

// The layout of the small values in Scree's binary files. docs/formats.md has the conventions.
// Each `transfer` writes or reads, by the archive that it is given.

/// Far beyond any true value, and near enough for sums and squares of floats to stay finite.
inline constexpr float largest_float = 1e8F;

void transfer(auto& archive, Either<float> auto& value) {
    archive.number(value, -largest_float, largest_float);
}
void transfer(auto& archive, Either<bool> auto& flag) {
    archive.number(flag);
}
void transfer(auto& archive, Either<std::uint8_t> auto& byte) {
    archive.number(byte);
}
void transfer(auto& archive, Either<std::uint16_t> auto& number) {
    archive.number(number);
}
void transfer(auto& archive, Either<std::uint64_t> auto& word) {
    archive.number(word);
}
void transfer(auto& archive, Either<std::string> auto& text) {
    archive.text(text);
}

/// One after another.
void transfer_all(auto& archive, auto&... values) {
    (transfer(archive, values), ...);
}

void transfer_list(auto& archive, auto& list) {
    archive.list(list, [&](auto& item) { transfer(archive, item); });
}

void transfer_shared(auto& archive, auto& pointer) {
    archive.shared(pointer, [&](auto& item) { transfer(archive, item); });
}

template <class Enum>
void transfer_choice(auto& archive, Enum& choice, std::remove_const_t<Enum> last) {
    archive.number(choice, std::remove_const_t<Enum>{}, last);
}

template <class Archive>
void transfer_optional(Archive& archive, auto& optional, auto contents) {
    Field<Archive, bool> present = optional.has_value();
    archive.number(present);
    if constexpr (Archive::reads)
        if (present) optional.emplace();
    if (optional) contents(*optional);
}

template <class Archive, class Variant>
void transfer_variant(Archive& archive, Variant& variant) {
    constexpr std::size_t count = std::variant_size_v<Variant>;
    auto index = static_cast<std::uint8_t>(variant.index());
    archive.number(index, std::uint8_t{0}, std::uint8_t{count - 1});
    if constexpr (Archive::reads) {
        [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
            ((Indices == index ? void(variant.template emplace<Indices>()) : void()), ...);
        }(std::make_index_sequence<count>());
    }
    std::visit([&](auto& each) { transfer(archive, each); }, variant);
}

void transfer(auto& archive, Either<Point> auto& point) {
    archive.number(point.x, -farthest_coordinate, farthest_coordinate);
    archive.number(point.y, -farthest_coordinate, farthest_coordinate);
}

void transfer(auto& archive, Either<Vec2> auto& vector) {
    transfer_all(archive, vector.x, vector.y);
}
void transfer(auto& archive, Either<Color> auto& color) {
    transfer_all(archive, color.red, color.green, color.blue);
}

void transfer(auto& archive, Either<Rect> auto& rect) {
    for (auto* edge : {&rect.left, &rect.top, &rect.right, &rect.bottom}) archive.number(*edge);
}

void transfer(auto& archive, Either<Atom> auto& atom) {
    transfer_all(archive, atom.material, atom.shade);
    archive.number(atom.fall);
    archive.number(atom.heading);
    transfer_all(archive, atom.state, atom.memory);
    archive.number(atom.heat);
}

template <class Archive, class AnyRaster>
void transfer_raster(Archive& archive, AnyRaster& raster) {
    Field<Archive, Point> size = raster.size();
    archive.number(size.x, 0, Grid::largest_side);
    archive.number(size.y, 0, Grid::largest_side);
    if constexpr (Archive::reads) {
        archive.require(static_cast<std::size_t>(size.x) * size.y <= archive.rest().size(), "it ends too soon");
        raster = AnyRaster(size);
    }
    for (auto& value : raster.values()) transfer(archive, value);
}

/// As the text of a material file.
inline void transfer_materials(Writer& writer, const std::shared_ptr<const MaterialTable>& materials) {
    writer.shared(materials,
                  [&](const MaterialTable& table) { writer.text(write_materials(table.library())); });
}

inline void transfer_materials(Reader& reader, std::shared_ptr<const MaterialTable>& materials) {
    reader.shared_as(materials, [&] {
        MaterialLibrary library;
        parse_materials(reader.take(reader.count(1)), reader.file() + ", in its materials", library);
        return std::make_shared<const MaterialTable>(std::move(library));
    });
    reader.require(materials != nullptr, "it has no materials");
}

}  // namespace scree

#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "scree/base/generic.hpp"
#include "scree/game/shape.hpp"
#include "scree/world/grid.hpp"

namespace scree {

// The serialization framework. The headers in this folder list each field of the state once, with its name and
// its range. Saving, loading and hashing all go through those lists, so none of them can miss a field that
// another has. Each of the three supplies an *archive*, which is a class with these members:
//
//     reads                   true if the archive fills values in, and false if it only looks at them
//     number(value, range)    transfers a number; the range is optional
//     text(string)            transfers a string
//     bytes(span)             transfers a block of bytes
//     list(vector, each)      transfers a length, and calls `each` with every item
//     shared(pointer, body)   transfers an object that several pointers may share
//     record(fields)          transfers a group of named fields, by calling `fields`
//     tagged(name, body)      transfers one field of a record; a file may lack it
//     migrate(value)          in a reader only: reads a record that an older format laid out differently
//
// `transfer` passes a value through an archive. A type that has a `list_fields` is transferred as a record.

/// The default limit for a stored float. It is far beyond any real value, yet small enough that sums and
/// squares stay finite.
inline constexpr float largest_float = 1e8F;

/// The type of a local copy of a value that is being transferred. It is const unless the archive is a reader.
template <class Archive, class Value>
using Filled = std::conditional_t<Archive::reads, Value, const Value>;

class Hasher;

/// The object to which a `list_fields` names its fields. It also has the interface that `list_keys` needs.
template <class Archive>
struct Record {
    static constexpr bool reads = Archive::reads;

    Archive& archive;

    void field(std::string_view name, auto& value, auto... range) const {
        archive.tagged(name, [&] { transfer(archive, value, range...); });
    }

    /// Lists a field that files store but the hash leaves out. Every other field is in both.
    void unhashed(std::string_view name, auto& value, auto... range) const {
        if constexpr (!std::same_as<Archive, Hasher>) field(name, value, range...);
    }

    static void section(std::string_view /*title*/) {}
    void change(std::string_view name, auto& change, bool /*cooling*/) const { field(name, change); }
};

template <class Archive, class Value>
    requires requires(Record<Archive>& record, Value& value) { list_fields(record, value); }
void transfer(Archive& archive, Value& value) {
    Record<Archive> record{archive};
    archive.record([&] {
        if constexpr (Archive::reads)
            if (archive.migrate(value)) return;
        list_fields(record, value);
    });
}

template <class Number>
    requires std::is_arithmetic_v<Number>
void transfer(auto& archive, Number& value, auto... range) {
    if constexpr (std::is_floating_point_v<Number> && sizeof...(range) == 0)
        archive.number(value, -largest_float, largest_float);
    else
        archive.number(value, range...);
}

void transfer(auto& archive, Either<std::string> auto& text) {
    archive.text(text);
}

/// Transfers one of several alternatives by its name, so that new ones can be added in any order.
template <class Archive>
void transfer_choice(Archive& archive, std::size_t& index, std::span<const std::string_view> names) {
    if constexpr (Archive::reads) {
        std::string name;
        archive.text(name);
        index = std::ranges::find(names, name) - names.begin();
        if (index == names.size()) archive.refuse_unknown(name);
    } else {
        archive.text(names[index]);
    }
}

template <class Archive, class Enum>
    requires std::is_enum_v<Enum>
void transfer(Archive& archive, Enum& choice) {
    auto index = static_cast<std::size_t>(choice);
    transfer_choice(archive, index, names_for(choice));
    if constexpr (Archive::reads) choice = static_cast<Enum>(index);
}

template <class Archive, EitherAny<std::variant> Variant>
void transfer(Archive& archive, Variant& variant) {
    std::size_t index = variant.index();
    transfer_choice(archive, index, names_for(std::as_const(variant)));
    if constexpr (Archive::reads) {
        [&]<std::size_t... Indices>(std::index_sequence<Indices...>) {
            ((Indices == index ? void(variant.template emplace<Indices>()) : void()), ...);
        }(std::make_index_sequence<std::variant_size_v<Variant>>());
    }
    std::visit([&](auto& each) { transfer(archive, each); }, variant);
}

template <class Archive>
void transfer(Archive& archive, EitherAny<std::optional> auto& optional, auto... range) {
    Filled<Archive, bool> present = optional.has_value();
    archive.number(present);
    if constexpr (Archive::reads)
        if (present) optional.emplace();
    if (present) transfer(archive, *optional, range...);
}

void transfer(auto& archive, EitherAny<std::vector> auto& list) {
    archive.list(list, [&](auto& item) { transfer(archive, item); });
}

template <class Array>
    requires Either<Array, std::array<typename Array::value_type, std::tuple_size<Array>::value>>
void transfer(auto& archive, Array& array, auto... range) {
    for (auto& item : array) transfer(archive, item, range...);
}

template <class Archive, EitherAny<std::shared_ptr> Pointer>
void transfer(Archive& archive, Pointer& pointer) {
    if constexpr (Archive::reads) {
        archive.shared(pointer, [&] {
            auto item = std::make_shared<std::remove_const_t<typename Pointer::element_type>>();
            transfer(archive, *item);
            return item;
        });
    } else {
        archive.shared(pointer, [&] { transfer(archive, *pointer); });
    }
}

void transfer(auto& archive, Either<Point> auto& point) {
    archive.number(point.x, -farthest_coordinate, farthest_coordinate);
    archive.number(point.y, -farthest_coordinate, farthest_coordinate);
}

void transfer(auto& archive, Either<Vec2> auto& vector, auto... range) {
    transfer(archive, vector.x, range...);
    transfer(archive, vector.y, range...);
}

void transfer(auto& archive, Either<Rect> auto& rect) {
    for (auto* edge : {&rect.left, &rect.top, &rect.right, &rect.bottom}) archive.number(*edge);
}

void transfer(auto& archive, Either<Color> auto& color) {
    for (auto* channel : {&color.red, &color.green, &color.blue}) archive.number(*channel);
}

/// Transfers a raster's size. A reader makes the raster, if the file can hold that many values.
template <class Archive, class AnyRaster>
void transfer_size(Archive& archive, AnyRaster& raster, int longest_side) {
    Filled<Archive, Point> size = raster.size();
    archive.number(size.x, 0, longest_side);
    archive.number(size.y, 0, longest_side);
    if constexpr (Archive::reads) {
        archive.expect(static_cast<std::size_t>(size.x) * size.y);
        raster = AnyRaster(size);
    }
}

/// Transfers a raster whose values can be copied as plain bytes.
template <class Archive>
void transfer(Archive& archive, EitherAny<Raster> auto& raster) {
    static_assert(std::has_unique_object_representations_v<typename decltype(raster.values())::value_type>);
    transfer_size(archive, raster, Grid::largest_side);
    if constexpr (Archive::reads)
        archive.bytes(std::as_writable_bytes(raster.values()));
    else
        archive.bytes(std::as_bytes(raster.values()));
}

}  // namespace scree

#pragma once

#include <memory>
#include <optional>
#include <typeindex>
#include <vector>

#include "files/saves/bytes.hpp"
#include "scree/base/color.hpp"
#include "scree/base/raster.hpp"

namespace scree::version1 {

// The limits that format 1 put on coordinates, on counts, and on the side of a world.
inline constexpr int farthest = 1'000'000'000;
inline constexpr int largest_count = 2'000'000'000;
inline constexpr int largest_side = 16384;

/// A reader of format 1, whose values follow one another without names. The callers rely on C++ evaluating the
/// items of a braced list in order.
class Stream : public ByteReader {
public:
    using ByteReader::ByteReader;

    template <class Number>
    Number within(Number low, Number high) {
        const auto value = number<Number>();
        require(value >= low && value <= high, "a number is out of range");
        return value;
    }

    std::uint8_t byte() { return number<std::uint8_t>(); }
    float real(float largest = 1e8F) { return within(-largest, largest); }
    float turn() { return real(8); }
    Point point() { return {within(-farthest, farthest), within(-farthest, farthest)}; }
    Vec2 vector() { return {real(), real()}; }
    Rect rect() { return {number<int>(), number<int>(), number<int>(), number<int>()}; }
    Color color() { return {byte(), byte(), byte()}; }
    std::string words() { return std::string(text()); }

    /// Reads a byte, and returns the choice at that index.
    template <class Choice>
    Choice one_of(std::initializer_list<Choice> choices) {
        const std::size_t index = byte();
        require(index < choices.size(), "a number is out of range");
        return std::data(choices)[index];
    }

    auto list(auto read) {
        std::vector<decltype(read())> items;
        for (std::size_t left = count(); left > 0; --left) items.push_back(read());
        return items;
    }

    auto optional(auto read) { return flag() ? std::optional(read()) : std::nullopt; }

    auto raster(auto read) {
        const Point size{within(0, largest_side), within(0, largest_side)};
        require(static_cast<std::size_t>(size.x) * size.y <= rest().size(), "it ends too soon");
        Raster<decltype(read())> values(size);
        for (auto& value : values.values()) value = read();
        return values;
    }

    /// Reads a reference to a shared item, which is a number from 1, or 0 for none. The item's contents follow
    /// the first reference to it.
    auto shared(auto read) {
        using Item = const decltype(read());
        const auto index = within<std::uint32_t>(0, static_cast<std::uint32_t>(known_.size() + 1));
        if (index == 0) return std::shared_ptr<Item>();
        if (index > known_.size()) {
            known_.emplace_back(typeid(Item), nullptr);
            auto made = std::make_shared<Item>(read());
            known_[index - 1].second = std::move(made);
        }
        const auto& [type, item] = known_[index - 1];
        require(type == typeid(Item) && item, "a reference is wrong");
        return std::static_pointer_cast<Item>(item);
    }

private:
    std::vector<std::pair<std::type_index, std::shared_ptr<const void>>> known_;
};

}  // namespace scree::version1

#pragma once

#include <algorithm>
#include <bit>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "scree/base/error.hpp"

namespace scree {

// Two ends of one stream of little-endian values. They have the same members, so that one description of a
// layout serves both; the reader also holds each value to its range.

template <class Number>
std::array<char, sizeof(Number)> little_endian(std::array<char, sizeof(Number)> bytes) {
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    return bytes;
}

class Writer {
public:
    static constexpr bool reads = false;
    std::string bytes;

    template <class Number>
    void number(Number value, auto... /*range*/) {
        const auto raw = little_endian<Number>(std::bit_cast<std::array<char, sizeof(Number)>>(value));
        bytes.append(raw.data(), raw.size());
    }
    void text(std::string_view words) {
        number(static_cast<std::uint32_t>(words.size()));
        bytes += words;
    }
    void raw(std::span<const std::uint8_t> block) { bytes.append(block.begin(), block.end()); }

    template <class List, class Each>
    void list(const List& items, Each each) {
        number(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) each(item);
    }

    /// What is shared is written once: as a number, counted from 1, and the first time its contents.
    template <class Item, class Contents>
    void shared(const std::shared_ptr<const Item>& item, Contents contents) {
        if (!item) return number(std::uint32_t{0});
        const auto [entry, is_new] = numbers_.try_emplace(item.get(), numbers_.size() + 1);
        number(entry->second);
        if (is_new) contents(*item);
    }

    static void require(bool /*holds*/, const char* /*cause*/) {}

private:
    std::map<const void*, std::uint32_t> numbers_;
};

class Reader {
public:
    static constexpr bool reads = true;

    Reader(std::string_view bytes, std::string file)
        : rest_(bytes), size_(bytes.size()), file_(std::move(file)) {}

    const std::string& file() const { return file_; }
    std::string_view rest() const { return rest_; }
    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError({file_}, "this file is damaged: " + cause + ". Try another copy.");
    }
    void require(bool holds, const char* cause) const {
        if (!holds) refuse(cause + (", near byte " + std::to_string(size_ - rest_.size())));
    }

    std::string_view take(std::size_t size) {
        require(size <= rest_.size(), "it ends too soon");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    /// A count of things that take at least `least_bytes` each, so that nothing is allocated on its word.
    std::size_t count(std::size_t least_bytes) {
        std::uint32_t count = 0;
        number(count);
        require(count * least_bytes <= rest_.size(), "it ends too soon");
        return count;
    }

    template <class Number>
    void number(Number& value) {
        std::array<char, sizeof(Number)> raw{};
        std::ranges::copy(take(raw.size()), raw.begin());
        if constexpr (std::is_same_v<Number, bool>)
            value = raw[0] != 0;
        else
            value = std::bit_cast<Number>(little_endian<Number>(raw));
    }
    template <class Number>
    void number(Number& value, std::type_identity_t<Number> low, std::type_identity_t<Number> high) {
        number(value);
        require(value >= low && value <= high, "a number is out of range");
    }
    void text(std::string& words) { words = take(count(1)); }
    void raw(std::span<std::uint8_t> block) { std::ranges::copy(take(block.size()), block.begin()); }

    template <class List, class Each>
    void list(List& items, Each each) {
        for (std::size_t left = count(1); left > 0; --left) each(items.emplace_back());
    }

    template <class Item, class Contents>
    void shared(std::shared_ptr<const Item>& item, Contents contents) {
        shared_as(item, [&] {
            auto made = std::make_shared<Item>();
            contents(*made);
            return made;
        });
    }
    template <class Item, class Make>
    void shared_as(std::shared_ptr<const Item>& item, Make make) {
        std::uint32_t index = 0;
        number(index, 0, static_cast<std::uint32_t>(known_.size() + 1));
        if (index == 0) return;
        if (index > known_.size()) {
            known_.emplace_back(typeid(Item), nullptr);
            std::shared_ptr<const Item> made = make();
            known_[index - 1].second = std::move(made);
        }
        require(known_[index - 1].first == typeid(Item) && known_[index - 1].second, "a reference is wrong");
        item = std::static_pointer_cast<const Item>(known_[index - 1].second);
    }

private:
    std::string_view rest_;
    std::size_t size_;
    std::string file_;
    std::vector<std::pair<std::type_index, std::shared_ptr<const void>>> known_;
};

/// A `Type` that is const when it is written, and not when it is read.
template <class Given, class Type>
concept Either = std::same_as<std::remove_const_t<Given>, Type>;

/// A local copy of something that an archive transfers.
template <class Archive, class Type>
using Field = std::conditional_t<Archive::reads, Type, const Type>;

}  // namespace scree

#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "files/saves/bytes.hpp"
#include "scree/world/validation.hpp"

namespace scree {

/// The archive that writes the current format; docs/formats.md has the layout. It throws an InvariantError at
/// any value that the reader would refuse.
class Writer {
public:
    static constexpr bool reads = false;

    /// Returns the finished bytes: the table of field names, the shared items, and then the values that were
    /// written.
    std::string finish() const {
        std::string all;
        append_number(all, static_cast<std::uint32_t>(names_.size()));
        for (const std::string_view name : names_) append_text(all, name);
        append_number(all, static_cast<std::uint32_t>(items_.size()));
        for (const std::string& item : items_) append_text(all, item);
        return all += bytes_;
    }

    void number(auto value) { append_number(bytes_, value); }

    template <class Number>
    void number(Number value, std::type_identity_t<Number> low, std::type_identity_t<Number> high) {
        if (!(value >= low && value <= high))
            throw InvariantError("'" + std::string(field_) + "' is out of range");
        number(value);
    }

    void text(std::string_view words) { append_text(bytes_, words); }
    void bytes(std::span<const std::byte> block) {
        bytes_.append(std::bit_cast<const char*>(block.data()), block.size());
    }

    void list(const auto& items, auto each) {
        number(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) each(item);
    }

    void shared(const auto& pointer, auto contents) {
        if (!pointer) return number(std::uint32_t{0});
        const auto [entry, is_new] = item_numbers_.try_emplace(pointer.get(), items_.size() + 1);
        number(entry->second);
        if (!is_new) return;
        items_.emplace_back();
        std::string outer = std::exchange(bytes_, {});
        contents();
        items_[entry->second - 1] = std::exchange(bytes_, std::move(outer));
    }

    void record(auto fields) {
        fields();
        number(std::uint16_t{0});
    }

    /// Writes one field as the number of its name, its length, and its contents. The name must outlive the
    /// writer.
    void tagged(std::string_view name, auto contents) {
        const auto [entry, is_new] = name_numbers_.try_emplace(field_ = name, names_.size() + 1);
        if (is_new) names_.push_back(name);
        number(entry->second);
        number(std::uint32_t{0});
        const std::size_t start = bytes_.size();
        contents();
        const auto size = static_cast<std::uint32_t>(bytes_.size() - start);
        std::memcpy(&bytes_[start - sizeof(size)], &size, sizeof(size));
    }

private:
    std::string bytes_;
    std::string_view field_;
    std::vector<std::string_view> names_;
    std::unordered_map<std::string_view, std::uint16_t> name_numbers_;
    std::vector<std::string> items_;
    std::map<const void*, std::uint32_t> item_numbers_;
};

}  // namespace scree

#pragma once

#include <map>
#include <memory>
#include <span>
#include <typeindex>
#include <vector>

#include "files/saves/bytes.hpp"
#include "files/saves/version2/version2.hpp"
#include "scree/world/materials/material_table.hpp"

namespace scree {

/// The archive that reads what `Writer` wrote, and checks each value against its range. A field that the file
/// lacks keeps its default. A file with a field that the program does not know is refused, since that would be
/// lost.
class Reader {
public:
    static constexpr bool reads = true;

    /// `version` is the file's format, which must be 2 or later.
    Reader(std::string_view bytes, const std::string& file, std::uint32_t version);

    std::uint32_t version() const { return version_; }
    /// Makes the reader refuse any catalogue that would take long to build a table from.
    void allow_only_bare_materials() { is_bare_ = true; }
    void finish() const { in_.require(in_.rest().empty(), "there is more after its end"); }
    void expect(std::size_t bytes) const { in_.require(bytes <= in_.rest().size(), "it ends too soon"); }
    [[noreturn]] void refuse_unknown(std::string_view name) const;

    void number(bool& flag) { flag = in_.flag(); }

    template <class Number>
    void number(Number& value) {
        value = in_.number<Number>();
    }

    template <class Number>
    void number(Number& value, std::type_identity_t<Number> low, std::type_identity_t<Number> high) {
        number(value);
        if (!(value >= low && value <= high)) refuse_range();
    }

    void text(std::string& words) { words = in_.text(); }
    void bytes(std::span<std::byte> block) {
        std::ranges::copy(std::as_bytes(std::span(in_.take(block.size()))), block.begin());
    }

    void list(auto& items, auto each) {
        items.clear();
        for (std::size_t left = in_.count(); left > 0; --left) each(items.emplace_back());
    }

    /// Reads a reference to a shared item. The first reference to an item calls `make` to decode it.
    template <class Type>
    void shared(std::shared_ptr<const Type>& pointer, auto make) {
        const auto number = in_.number<std::uint32_t>();
        if (number == 0) return;
        in_.require(number <= items_.size(), "a reference is wrong");
        Item& item = items_[number - 1];
        if (!item.made) {
            within(item.bytes, [&] { item.made = make(); });
            item.type = typeid(Type);
        }
        in_.require(item.type == typeid(Type), "a reference is wrong");
        pointer = std::static_pointer_cast<const Type>(item.made);
    }

    void record(auto fields) {
        const std::size_t outer = std::exchange(first_field_, fields_.size());
        find_fields();
        fields();
        if (fields_.size() > first_field_) refuse_unknown(fields_.back().name);
        first_field_ = outer;
    }

    void tagged(std::string_view name, auto contents) {
        if (const std::optional<std::string_view> bytes = take_field(name)) within(*bytes, contents);
    }

    /// This is called at the start of each record. Returns true if a migration has read the whole record.
    /// Returns false if the current list of fields is to read the record, or what the migration has left of it.
    bool migrate(auto& value) {
        if (version_ == 2) version2::skip_dropped_planes(*this);
        if constexpr (requires { version2::migrate(*this, value); })
            return version_ == 2 && version2::migrate(*this, value);
        return false;
    }

    /// Skips a field that the current format no longer has.
    void skip(std::string_view name) { take_field(name); }

    /// Makes the field `stored` of the open record readable under its current name, which must be a string
    /// literal.
    void rename(std::string_view stored, std::string_view name);

    SharedCatalogue catalogue_of(MaterialLibrary library);

    /// Declares that from now on the file's material number n stands for the n-th of `names`, counted from 1.
    /// Returns a material table that has those materials.
    std::shared_ptr<const MaterialTable> renumber_for(const SharedCatalogue& catalogue,
                                                      std::span<const std::string> names);

    /// Converts the bytes of a plane from the file's material numbers to the program's, if that plane holds
    /// materials.
    void renumber(int plane, std::span<std::uint8_t> bytes) const;

private:
    struct Field {
        std::string_view name;
        std::string_view bytes;
    };

    struct Item {
        std::string_view bytes;
        std::shared_ptr<const void> made;
        std::type_index type = typeid(void);
    };

    void within(std::string_view bytes, auto read) {
        const ByteReader outer = std::exchange(in_, {bytes, in_.file()});
        read();
        finish();
        in_ = outer;
    }

    void find_fields();
    std::optional<std::string_view> take_field(std::string_view name);
    [[noreturn]] void refuse_range() const;

    ByteReader in_;
    std::uint32_t version_;
    bool is_bare_ = false;
    int catalogues_ = 0;
    std::vector<std::string_view> names_;
    std::vector<Item> items_;
    /// The unread fields of all open records, with those of the innermost record last.
    std::vector<Field> fields_;
    std::size_t first_field_ = 0;
    std::string_view last_field_;
    std::array<MaterialId, 256> ids_{};
    std::map<std::pair<SharedCatalogue, std::vector<std::size_t>>, std::shared_ptr<const MaterialTable>>
        tables_;
};

}  // namespace scree

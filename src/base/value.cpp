#include "scree/base/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "scree/base/text.hpp"

namespace scree {
namespace {

std::string normalize_key(std::string_view written) {
    std::string key = normalize_name(written);
    std::ranges::replace(key, '-', '_');
    if (key == "colour") return "color";
    return key == "behaviour" ? "behavior" : key;
}

}  // namespace

void Value::refuse(const std::string& cause) const {
    throw InputError(place, fmt::format("'{}' {}", key, cause));
}

bool Value::flag() const {
    if (kind != Kind::Flag) refuse("must be true or false, without quotes.");
    return amount != 0;
}

double Value::number(double low, double high) const {
    if (kind != Kind::Number) refuse("must be a number, without quotes.");
    if (std::isnan(amount) || amount < low || amount > high)
        refuse(fmt::format("is {}, but must be from {} to {}.", amount, low, high));
    return amount;
}

std::int64_t Value::integer(std::int64_t low, std::int64_t high) const {
    if (exact && *exact >= low && *exact <= high) return *exact;
    constexpr double largest_exact = 0x1p53;
    const double value = number(static_cast<double>(low), std::min(static_cast<double>(high), largest_exact));
    if (value != std::floor(value)) refuse(fmt::format("is {}, but must be a whole number.", value));
    return static_cast<std::int64_t>(value);
}

const std::string& Value::text() const {
    if (kind != Kind::Text) refuse("must be text in quotes.");
    return words;
}

std::string Value::name() const {
    std::string normal = normalize_name(text());
    if (normal.empty()) refuse("must not be blank.");
    return normal;
}

Color Value::color() const {
    std::string digits = name();
    if (digits.starts_with('#')) digits.erase(0, 1);
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    unsigned rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end)
        refuse(fmt::format("is '{}', but must be written like \"#33cc55\".", words));
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
}

std::size_t Value::choice(const std::vector<std::string>& names) const {
    const auto found = std::ranges::find(names, name());
    if (found == names.end()) {
        const std::string all = fmt::format("It can be {}.", fmt::join(names, ", "));
        refuse(fmt::format("cannot be '{}'. {}", words, suggestion(name(), names, all)));
    }
    return found - names.begin();
}

std::vector<const Value*> Value::items() const {
    if (kind != Kind::List) return {this};
    std::vector<const Value*> all;
    all.reserve(children.size());
    for (const Value& child : children) all.push_back(&child);
    return all;
}

const std::vector<Value>& Value::tuple(std::string_view form) const {
    const std::size_t count = 1 + std::ranges::count(form, ',');
    if (kind != Kind::List || children.size() != count)
        refuse(fmt::format("needs {} values: {}.", count, form));
    return children;
}

const std::vector<Value>& Value::entries() const {
    if (kind != Kind::Table) refuse("must be a table of keys and values.");
    return children;
}

Fields::Fields(const Value& table) : table_(table) {
    for (const Value& entry : table.entries()) entries_.emplace_back(normalize_key(entry.key), &entry);
}

const Value* Fields::find(const std::string& key) {
    known_.push_back(key);
    const Value* found = nullptr;
    for (const auto& [own_key, entry] : entries_) {
        if (own_key != key) continue;
        if (found != nullptr)
            entry->refuse(fmt::format("repeats '{}' from line {}. Keep one.", found->key, found->place.line));
        found = entry;
    }
    return found;
}

const Value& Fields::require(const std::string& key, std::string_view example) {
    const Value* found = find(key);
    if (found == nullptr)
        throw InputError(table_.place,
                         fmt::format("'{0}' is missing. Add a line such as {0} = {1}.", key, example));
    return *found;
}

void Fields::finish() const {
    for (const auto& [key, entry] : entries_) {
        if (std::ranges::find(known_, key) != known_.end()) continue;
        const std::string all = fmt::format("The keys here are {}.", fmt::join(known_, ", "));
        entry->refuse("is not a known key. " + suggestion(key, known_, all));
    }
}

}  // namespace scree

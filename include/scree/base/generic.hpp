#pragma once

#include <algorithm>
#include <concepts>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace scree {

/// Matches `Type` and `const Type`, so that one function can list a type's fields both for code that reads them
/// and for code that fills them in.
template <class Given, class Type>
concept Either = std::same_as<std::remove_const_t<Given>, Type>;

template <class Type, template <class...> class Template>
inline constexpr bool is_instance_of = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_instance_of<Template<Arguments...>, Template> = true;

/// Matches any instance of `Template`, const or not.
template <class Given, template <class...> class Template>
concept EitherAny = is_instance_of<std::remove_const_t<Given>, Template>;

template <class Type, class... Others>
inline constexpr bool is_any_of = (std::same_as<Type, Others> || ...);

template <class Value>
constexpr bool is_one_of(Value value, std::initializer_list<Value> values) {
    return std::ranges::find(values, value) != values.end();
}

void append(auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
}

template <class Item>
std::vector<Item> concatenated(const std::vector<std::vector<Item>>& lists) {
    std::size_t size = 0;
    for (const std::vector<Item>& list : lists) size += list.size();
    std::vector<Item> all;
    all.reserve(size);
    for (const std::vector<Item>& list : lists) append(all, list);
    return all;
}

template <class Item>
void sort_and_drop_repeats(std::vector<Item>& items, auto key) {
    std::ranges::sort(items, {}, key);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace scree

#include <toml++/toml.h>

#include <algorithm>

#include "files/text/document.hpp"
#include "scree/files/text/text.hpp"

namespace scree {
namespace {

constexpr int deepest_nesting = 32;

/// The parser makes a level of its tree for each dot in a key, and would run out of stack on enough.
void check_dotted_keys(std::string_view text, const std::string& file) {
    int line = 1;
    int dots = 0;
    bool after_word = false;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == ',') dots = 0;
        if (letter == '.' && after_word) ++dots;
        if (letter != ' ' && letter != '\t') after_word = letter != '.';
        constexpr int most_dots = 4096;  // a row of a map has dots too
        if (dots > most_dots && (letter == '=' || letter == ']'))
            throw InputError({file, line}, "this key has too many parts.");
    }
}

Value convert(const toml::node& node, const std::string& key, const Place& outer, int depth) {
    const int line = static_cast<int>(node.source().begin.line);
    Value value{.key = key, .place = {outer.file, line > 0 ? line : outer.line}};
    if (depth > deepest_nesting) value.refuse("is nested too deeply.");
    if (const auto* table = node.as_table()) {
        value.kind = Value::Kind::Table;
        // The parser keeps keys in alphabetical order.
        std::vector<std::pair<std::string_view, const toml::node*>> entries;
        for (const auto& [name, child] : *table) entries.emplace_back(name.str(), &child);
        std::ranges::stable_sort(entries, {}, [](const auto& entry) {
            return std::pair(entry.second->source().begin.line, entry.second->source().begin.column);
        });
        for (const auto& [name, child] : entries)
            value.children.push_back(convert(*child, std::string(name), value.place, depth + 1));

    } else if (const auto* list = node.as_array()) {
        value.kind = Value::Kind::List;
        for (const toml::node& child : *list)
            value.children.push_back(convert(child, key, value.place, depth + 1));
    } else if (const auto* text = node.as_string()) {
        value.kind = Value::Kind::Text;
        value.words = text->get();
    } else if (const auto* flag = node.as_boolean()) {
        value.kind = Value::Kind::Flag;
        value.amount = flag->get() ? 1 : 0;
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Value::Kind::Number;
        value.exact = integer->get();
        value.amount = static_cast<double>(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = Value::Kind::Number;
        value.amount = real->get();
    }
    return value;
}

}  // namespace

Value Value::parse(std::string_view bytes, const std::string& file) {
    const std::string text = normalize_text(bytes, file);
    check_dotted_keys(text, file);
    try {
        return convert(toml::parse(text), "", {file}, 0);
    } catch (const toml::parse_error& error) {
        throw InputError({file, static_cast<int>(error.source().begin.line)},
                         "this is not valid TOML. " + std::string(error.description()) + ".");
    }
}

}  // namespace scree

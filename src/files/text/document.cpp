#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "files/text/document.hpp"
#include "scree/base/generic.hpp"
#include "scree/base/text.hpp"

namespace scree {
namespace {

constexpr int deepest_nesting = 32;

/// Refuses a key with too many dots. The parser nests a table for each dot, and would overflow the stack.
void check_dotted_keys(std::string_view text, const std::string& file) {
    int line = 1;
    int dots = 0;
    bool after_word = false;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == ',') dots = 0;
        if (letter == '.' && after_word) ++dots;
        if (letter != ' ' && letter != '\t') after_word = letter != '.';
        constexpr int most_dots = 4096;  // The limit is high, because a row of a scene's map has dots too.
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
        // The parser keeps keys in alphabetical order, so they are sorted back into the order of the file.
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

std::string_view nth_line(std::string_view text, int number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number)
        text.remove_prefix(text.find('\n') + 1);
    return text.substr(0, text.find('\n'));
}

/// Returns the first unquoted word of a line's value that is not a number, a key or a flag. The result is empty
/// if there is none.
std::string_view bare_word_in(std::string_view value) {
    constexpr std::string_view separators = " \t,[]{}=#\"'";
    while (!value.empty() && value.front() != '#') {
        const char first = value.front();
        const bool is_quote = first == '"' || first == '\'';
        const std::size_t end = is_quote ? value.find(first, 1) : value.find_first_of(separators);
        const std::string_view word = value.substr(0, end);
        value.remove_prefix(std::min(value.size(), word.size() + (is_quote || word.empty() ? 1 : 0)));
        const bool is_key =
            value.substr(std::min(value.size(), value.find_first_not_of(" \t"))).starts_with('=');
        if (!is_quote && !word.empty() && !is_key && !is_one_of<std::string_view>(word, {"true", "false"}) &&
            word.find_first_of("0123456789+-.") != 0)
            return word;
    }
    return "";
}

/// Returns what is most likely wrong with a line that the parser refused, in words for someone who has never
/// heard of TOML. The result is empty if the line has none of the common mistakes.
std::string likely_mistake_in(std::string_view line) {
    constexpr std::size_t longest_shown = 40;
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "’", "«", "»"}, has))
        return R"(this line has curly quotes, as a word processor types them. Use straight ones: "like this".)";
    if (has("\\") && has("\""))
        return "between double quotes, a backslash starts an escape. Write a path with forward slashes, or put "
               "it "
               "in single quotes.";
    if (!has("\"\"\"") &&
        (std::ranges::count(line, '"') % 2 == 1 || (!has("\"") && std::ranges::count(line, '\'') % 2 == 1)))
        return "a quote is missing on this line. Text needs one at each end.";
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos)
        return has(":") ? "a key takes an equals sign, and not a colon: key = value." : "";
    const std::string_view value =
        line.substr(std::min(line.size(), line.find_first_not_of(" \t", equals + 1)));
    if (value.starts_with('#'))
        return R"(a # outside quotes starts a comment. Put a color in quotes: "#33cc55".)";
    const std::string word = abridged(bare_word_in(value), longest_shown);
    if (is_one_of<std::string>(normalize_name(word), {"true", "false", "yes", "no"}))
        return "a flag is true or false, in lower case.";
    return word.empty() ? "" : fmt::format(R"({0} is text, so it needs quotes around it: "{0}".)", word);
}

}  // namespace

Value parse_document(std::string_view bytes, const std::string& file) {
    const std::string text = normalize_text(bytes, file);
    check_dotted_keys(text, file);
    try {
        return convert(toml::parse(text), "", {file}, 0);
    } catch (const toml::parse_error& error) {
        const int line = static_cast<int>(error.source().begin.line);
        // For a repeated key the parser's own message is right, whatever else the line has.
        const bool is_repeat = error.description().find("redefine") != std::string_view::npos;
        const std::string mistake = is_repeat ? "" : likely_mistake_in(nth_line(text, line));
        throw InputError({file, line}, mistake.empty()
                                           ? "this is not valid TOML. " + std::string(error.description()) + "."
                                           : mistake);
    }
}

}  // namespace scree

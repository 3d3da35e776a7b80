#include "scree/files/materials/material_search.hpp"

#include <cctype>

#include "scree/base/text.hpp"

namespace scree {
namespace {

constexpr auto all_traits = std::to_array<Trait>({
    {"floats", [](const Material& m) { return (m.is_loose() || m.is_solid()) && m.density < 990; }},
    {"heavy", [](const Material& m) { return m.density > 7000; }},
    {"strong", [](const Material& m) { return m.hardness >= 40 || m.indestructible; }},
    {"brittle", [](const Material& m) { return m.breaking_speed > 0; }},
    {"flammable", [](const Material& m) { return m.burning.possible(); }},
    {"explosive", [](const Material& m) { return m.burning.explosion > 0; }},
    {"extinguishes", [](const Material& m) { return m.douses; }},
    {"hot", [](const Material& m) { return m.heat >= to_heat(80); }},
    {"cold", [](const Material& m) { return m.heat < to_heat(0); }},
    {"melts",
     [](const Material& m) { return m.when_hot && m.behavior != Behavior::Liquid && !m.is_creature(); }},
    {"insulates", [](const Material& m) { return m.is_solid() && m.conductivity <= 0.05; }},
    {"conducts", [](const Material& m) { return m.conducts; }},
    {"magnetic", [](const Material& m) { return m.magnetic; }},
    {"glows", [](const Material& m) { return m.glow > 0 || m.lamp; }},
    {"transparent", [](const Material& m) { return !m.is_gas() && m.is_see_through(); }},
    {"reflects", [](const Material& m) { return m.reflects; }},
    {"emits", [](const Material& m) { return !m.gives_off.shares.empty(); }},
    {"harmful", [](const Material& m) { return m.harm > 0; }},
    {"creature", [](const Material& m) { return m.is_creature(); }},
});

/// The ways in which a word can match a material, from the best to the worst.
enum class Match : std::uint8_t {
    Name,
    FirstKeyword,
    WordOfName,
    Keyword,
    StartOfName,
    StartOfWordOfName,
    Trait,
    StartOfKeyword,
    Description,
    InsideName,
    None
};

/// Splits a text into its runs of letters and digits, in lower case. Bytes beyond ASCII count as letters.
std::vector<std::string> terms_of(std::string text) {
    for (char& letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80) letter = std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
    }
    return words_of(text);
}

/// The words by which one material can be found.
class SearchEntry {
public:
    explicit SearchEntry(const Material& material)
        : material_(material),
          name_words_(terms_of(material.name)),
          traits_(tags_of(material)),
          description_(terms_of(material.description)) {
        for (const std::string& keyword : material.keywords) append(keywords_, terms_of(keyword));
        traits_.push_back(material.category);
        for (const Trait& trait : all_traits)
            if (trait.holds(material)) traits_.emplace_back(trait.word);
    }

    /// Matches a word as it is, and as a plural.
    Match match(const std::string& word) const {
        constexpr std::size_t shortest_singular = 3;
        Match best = match_form(word);
        for (const std::string_view ending : {"s", "es"})
            if (word.ends_with(ending) && word.size() >= shortest_singular + ending.size())
                if (const std::string singular = word.substr(0, word.size() - ending.size());
                    has_term(singular))
                    best = std::min(best, match_form(singular));
        return best;
    }

    /// Matches the best of the material's terms that the word may be a typing slip for.
    Match match_slip(const std::string& word) const {
        constexpr std::size_t letters_a_slip = 4;
        const std::size_t slips = std::min<std::size_t>(2, word.size() / letters_a_slip);
        Match best = edit_distance(word, material_.name) <= slips ? Match::Name : Match::None;
        for (const std::vector<std::string>* terms : {&name_words_, &keywords_, &traits_})
            for (const std::string& term : *terms)
                if (edit_distance(word, term) <= slips) best = std::min(best, match_form(term));
        return best;
    }

private:
    static bool has(const std::vector<std::string>& terms, const std::string& word) {
        return std::ranges::count(terms, word) > 0;
    }
    bool has_term(const std::string& word) const {
        return has(name_words_, word) || has(keywords_, word) || has(traits_, word);
    }

    Match match_form(const std::string& word) const {
        const auto starts = [&](const std::vector<std::string>& terms) {
            return std::ranges::any_of(terms, [&](const std::string& term) { return term.starts_with(word); });
        };
        if (material_.name == word) return Match::Name;
        if (!keywords_.empty() && keywords_.front() == word) return Match::FirstKeyword;
        if (has(name_words_, word)) return Match::WordOfName;
        if (has(keywords_, word)) return Match::Keyword;
        if (material_.name.starts_with(word)) return Match::StartOfName;
        if (starts(name_words_)) return Match::StartOfWordOfName;
        if (starts(traits_)) return Match::Trait;
        if (starts(keywords_)) return Match::StartOfKeyword;
        // A trait's word is not looked for in descriptions, where "conducts" could be part of "never conducts".
        if (std::ranges::count(all_traits, word, &Trait::word) == 0 && starts(description_))
            return Match::Description;
        return material_.name.find(word) != std::string::npos ? Match::InsideName : Match::None;
    }

    const Material& material_;
    std::vector<std::string> name_words_;
    std::vector<std::string> keywords_;
    std::vector<std::string> traits_;
    std::vector<std::string> description_;
};

/// Returns how a word matches each entry.
std::vector<Match> matches_of(const std::string& word, const std::vector<SearchEntry>& entries) {
    std::vector<Match> matches(entries.size());
    std::ranges::transform(entries, matches.begin(),
                           [&](const SearchEntry& entry) { return entry.match(word); });
    if (std::ranges::count(matches, Match::None) == std::ssize(matches))
        std::ranges::transform(entries, matches.begin(),
                               [&](const SearchEntry& entry) { return entry.match_slip(word); });
    return matches;
}

}  // namespace

std::span<const Trait> traits() {
    return all_traits;
}

std::vector<const Material*> search_materials(const std::string& search, const Catalogue& catalogue) {
    constexpr std::size_t longest_search = 200;
    const std::span<const Material> materials = catalogue.materials();
    const std::vector<SearchEntry> entries(materials.begin(), materials.end());
    const std::string text = search.substr(0, longest_search);

    // A material's rank is the sum of its matches, and is empty once a word has failed to match.
    std::vector<std::optional<int>> ranks(materials.size(), 0);
    for (const std::string& word : terms_of(text)) {
        const std::vector<Match> matches = matches_of(word, entries);
        for (std::size_t index = 0; index < ranks.size(); ++index)
            ranks[index] = ranks[index] && matches[index] != Match::None
                               ? std::optional(*ranks[index] + static_cast<int>(matches[index]))
                               : std::nullopt;
    }
    if (const Material* named = catalogue.find(normalize_name(text));
        named != nullptr && named != &empty_material())
        ranks[catalogue.index_of(*named)] = -1;

    // Among equals the order of the files decides, which puts the everyday materials first.
    std::vector<const Material*> found;
    for (const Material& material : materials)
        if (ranks[catalogue.index_of(material)]) found.push_back(&material);
    std::ranges::stable_sort(found, {},
                             [&](const Material* each) { return *ranks[catalogue.index_of(*each)]; });
    return found;
}

}  // namespace scree

#include "app/panels/materials/material_search.hpp"

#include <iterator>
#include <map>
#include <sstream>

#include "app/display_text.hpp"
#include "scree/files/text/text.hpp"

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
    {"transparent", [](const Material& m) { return !m.is_gas() && m.opacity < 0.8; }},
    {"reflects", [](const Material& m) { return m.reflects; }},
    {"emits", [](const Material& m) { return !m.gives_off.shares.empty(); }},
    {"harmful", [](const Material& m) { return m.harm > 0; }},
    {"creature", [](const Material& m) { return m.is_creature(); }},
});

enum class MatchKind : std::uint8_t { Name, Trait, Description, None };

MatchKind match_of(const Material& material, const std::string& word) {
    if (matches(material.name, word)) return MatchKind::Name;
    const auto begins = [&](std::string_view other) { return other.starts_with(word); };
    if (begins(material.category) || std::ranges::any_of(tags_of(material), begins) ||
        std::ranges::any_of(all_traits,
                            [&](const Trait& trait) { return begins(trait.word) && trait.holds(material); }))
        return MatchKind::Trait;
    // A trait's word is not looked for in descriptions, where "conducts" could be part of "never conducts".
    const bool is_trait = std::ranges::count(all_traits, word, &Trait::word) > 0;
    return !is_trait && matches(material.description, word) ? MatchKind::Description : MatchKind::None;
}

}  // namespace

std::span<const Trait> traits() {
    return all_traits;
}

std::vector<const Material*> search_materials(const std::string& search, const Catalogue& catalogue) {
    std::istringstream stream(search);
    std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    std::ranges::transform(words, words.begin(), normalize_name);
    std::multimap<std::pair<MatchKind, std::size_t>, const Material*> ranked;
    for (const Material& material : catalogue.materials()) {
        MatchKind worst = MatchKind::Name;
        for (const std::string& word : words) worst = std::max(worst, match_of(material, word));
        if (worst != MatchKind::None)
            ranked.emplace(std::pair(worst, worst == MatchKind::Name ? material.name.size() : 0), &material);
    }
    std::vector<const Material*> found;
    for (const auto& entry : ranked) found.push_back(entry.second);
    return found;
}

}  // namespace scree

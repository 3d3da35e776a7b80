#pragma once

#include <string>
#include <vector>

#include "scree/world/catalogue.hpp"

namespace scree {

/// A short sentence that is made from the data.
class Fact {
public:
    struct Phrase {
        std::string words;
        bool is_name = false;  ///< of a material or a tag

        friend bool operator==(const Phrase&, const Phrase&) = default;
    };

    Fact& say(std::string words);
    Fact& name(const std::string& name);
    Fact& name(const Products& products);

    const std::vector<Phrase>& phrases() const { return phrases_; }
    std::string text() const;

    friend bool operator==(const Fact&, const Fact&) = default;

private:
    std::vector<Phrase> phrases_;
};

/// What it is like, and what it does by itself.
std::vector<Fact> properties_of(const Material& material);
/// What heat, cold, fire, time and blows make of it.
std::vector<Fact> changes_of(const Material& material);
std::vector<Fact> reactions_of(const Material& material, const Catalogue& catalogue);
/// What makes it.
std::vector<Fact> origins_of(const Material& material, const Catalogue& catalogue);

}  // namespace scree

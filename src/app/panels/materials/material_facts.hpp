#pragma once

#include <string>
#include <vector>

#include "scree/world/materials/catalogue.hpp"

namespace scree {

/// A short sentence about a material, which is generated from its data. Names are kept apart from the other
/// words, so that they can be drawn as links.
class Fact {
public:
    struct Phrase {
        std::string words;
        bool is_name = false;  ///< The words are the name of a material or a tag.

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

/// The material's properties, and what it does by itself.
std::vector<Fact> properties_of(const Material& material);
/// What heat, cold, fire, time and impacts turn the material into.
std::vector<Fact> changes_of(const Material& material);
std::vector<Fact> reactions_of(const Material& material, const Catalogue& catalogue);
/// The changes and reactions that produce the material.
std::vector<Fact> origins_of(const Material& material, const Catalogue& catalogue);

}  // namespace scree

#pragma once

#include <set>
#include <string>

namespace scree {

/// The lists of material names in assets/pictures.toml, which says what each is for.
struct PictureTable {
    std::set<std::string> photos;
    std::set<std::string> first_choice;
};

const PictureTable& picture_table();

}  // namespace scree

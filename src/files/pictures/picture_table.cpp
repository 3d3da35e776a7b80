#include "files/pictures/picture_table.hpp"

#include "files/text/document.hpp"
#include "scree/base/embedded.hpp"
#include "scree/base/text.hpp"

namespace scree {

const PictureTable& picture_table() {
    static const PictureTable table = [] {
        const std::string path = "assets/pictures.toml";
        const Value root = parse_document(embedded_file(path), path);
        Fields fields(root);
        const auto names = [&](const std::string& key) {
            const std::vector<std::string> words = words_of(fields.require(key, "'sand'").text());
            return std::set(words.begin(), words.end());
        };
        return PictureTable{names("photos"), names("first_choice")};
    }();
    return table;
}

}  // namespace scree

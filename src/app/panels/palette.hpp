#pragma once

#include "app/panels/panels.hpp"

namespace scree {

class Palette {
public:
    void draw(Gui& gui, Session& session, FreeArea& space);

private:
    void sort_materials(const SharedCatalogue& catalogue);
    void draw_search(Session& session);

    SharedCatalogue catalogue_;  ///< that these lists point into
    std::vector<std::string> categories_;
    std::map<std::string, std::vector<const Material*>> by_category_;
    std::vector<const Material*> found_;

    std::string search_;
    bool search_has_focus_ = false;
    std::string category_;  ///< empty for all of them
};

}  // namespace scree

#pragma once

#include "app/panels/widgets.hpp"

namespace scree {

void draw_help(Gui& gui, Session& session);
void draw_settings(Gui& gui, Session& session);
void draw_sharing(Gui& gui, Session& session);
void draw_mods(Gui& gui, Session& session);
void draw_picture_dialog(Gui& gui, Session& session);

/// Asks what to do with work that cannot be written, before the game quits.
class UnsavedWorkDialog {
public:
    void draw(Gui& gui, Session& session);

private:
    std::string folder_ = platform::home_folder().string();
};

class NewWorldDialog {
public:
    void draw(Gui& gui, Session& session);

private:
    Point size_{640, 360};
    Edges edges_ = Edges::Closed;
};

}  // namespace scree

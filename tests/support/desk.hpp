#pragma once

#include "app/session/session.hpp"
#include "scree/world/validation.hpp"
#include "support/folder.hpp"
#include "support/lab.hpp"

namespace scree::test {

inline Launch launch_at(const Folder& home, Scene scene) {
    Launch launch{.opening = std::move(scene), .sources = MaterialSources({}, home.path("data"))};
    launch.materials = launch.sources.read();
    return launch;
}

/// A test fixture: a session with no window, whose camera shows each cell as two pixels.
struct Desk {
    Workers workers{1};
    Outputs outputs{{}};
    Session session;

    explicit Desk(const Folder& home, Scene scene = {.size = {200, 100}})
        : session(launch_at(home, std::move(scene)), {home.path("config"), home.path("data")}, workers,
                  outputs) {
        session.camera.frame(Rect::sized({}, session.world().grid.size() * 2), session.world().grid.size());
    }

    void drag(Vec2 from, Vec2 to, ButtonChanged button = {}, bool over_panel = false) {
        session.pointer.move({from});
        session.pointer.click({button.button, true, button.modifiers}, over_panel);
        session.pointer.move({to});
        session.pointer.click({button.button, false, button.modifiers}, false);
    }
    void use(ToolId tool, Vec2 from, Vec2 to) {
        session.editor.toolbox.chosen = tool;
        drag(from, to);
    }
    void run(int steps) {
        for (; steps > 0; --steps) {
            session.ticks.step_frame([] { return false; });
            validate(session.world());
        }
    }
    /// Lets time pass for the session's periodic tasks, with no ticks, and lets each write end.
    void wait(int seconds) {
        for (; seconds > 0; --seconds) {
            session.run_periodic_tasks(1);
            session.autosaver.wait();
        }
    }
    std::string at(Point cell) const { return session.game.material_at(cell).name; }
    std::int64_t count(const std::string& material) const { return count_of(session.world(), material); }
    std::uint64_t hash() const { return hash_of(session.game.timeline().sandbox()); }
};

}  // namespace scree::test

// Seeded play in several windows at once, with kills and a disk that fills up, which must lose no work.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/desk.hpp"
#include "support/full_disk.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

constexpr Point world_size{64, 64};
constexpr int seconds_to_be_safe = 60;

/// A piece of work is a cell of wall that no other stroke has, or a material with a name of its own.
using Work = std::set<std::string>;

Work cells_in(const World& world) {
    Work work;
    for (int index = 0; index < world_size.x * world_size.y; ++index)
        if (world.grid.material({index % world_size.x, index / world_size.x}) != empty_id)
            work.insert(fmt::format("cell {}", index));
    return work;
}

Work materials_made_in(Desk& desk) {
    Work work;
    for (const auto& [name, own] : desk.session.game.sources().own()) work.insert(name);
    return work;
}

class Household {
public:
    explicit Household(int seed) : random_(seed) {}

    void play_a_move() {
        Window& window = windows_.at(random_.pick(static_cast<int>(windows_.size())));
        if (!window.desk) return open_window(window);
        const int move = random_.pick(24);
        if (move < 7)
            paint(window);
        else if (move < 12)
            let_time_pass(1 + random_.pick(70));
        else if (move < 15)
            change_world(window.desk->session);
        else if (move < 17)
            step_through_history(window);
        else if (move < 18)
            make_material(window);
        else if (move < 20)
            manage_library(window.desk->session);
        else if (move < 21)
            quit(window);
        else if (move < 23)
            toggle_disk();
        else
            window = {};  // This stands for killing the process.
    }

    /// Returns the work that had to be kept, but is neither in the newest version of a world nor among the
    /// player's materials.
    Work lost() {
        full_disk_.reset();
        windows_ = {};
        Desk fresh(home_, {.size = world_size});
        Work lost = promised_;
        for (const std::string& name : materials_made_in(fresh)) lost.erase(name);
        for (const Library::Section section : {Library::Section::Worlds, Library::Section::Deleted})
            for (const Library::Entry& entry : fresh.session.autosaver.library().list(section))
                for (const std::string& cell :
                     cells_in(decode(read_file(entry.file, SIZE_MAX), "kept").end->world.restore()))
                    lost.erase(cell);
        return lost;
    }

    std::size_t promises() const { return promised_.size(); }

private:
    struct Window {
        std::unique_ptr<Desk> desk;
        /// The age of each piece of work that was made in this window, counting only seconds in which the disk
        /// worked.
        std::map<std::string, int> ages;
    };

    void open_window(Window& window) {
        window.desk = std::make_unique<Desk>(home_, Scene{.size = world_size});
        Session& session = window.desk->session;
        if (session.opener.resume_offer() && random_.one_in(2))
            session.opener.open_file(session.opener.resume_offer()->file);
    }

    void paint(Window& window) {
        const Point cell{made_ % world_size.x, made_ / world_size.x};
        REQUIRE(window.desk->session.game.act(Draw{.patches = {{"wall", Rect::sized(cell, {1, 1})}}}));
        window.ages[fmt::format("cell {}", made_++)] = 0;
    }

    void make_material(Window& window) {
        const std::string name = fmt::format("goo_{}", made_++);
        window.desk->session.editor.choose_material("sand");
        window.desk->session.catalogue_editor.copy(name);
        window.ages[name] = 0;
    }

    void let_time_pass(int seconds) {
        for (Window& window : windows_) {
            if (!window.desk) continue;
            window.desk->run(2);
            window.desk->wait(seconds);
            for (auto& [work, age] : window.ages)
                if (!full_disk_ && (age += seconds) >= seconds_to_be_safe) promised_.insert(work);
        }
    }

    void change_world(Session& session) {
        const std::vector<Library::Entry> worlds = session.autosaver.library().list(Library::Section::Worlds);
        const int way = random_.pick(worlds.empty() ? 3 : 6);
        if (way == 0) session.opener.open(Scene{.size = world_size});
        if (way == 1) session.opener.reset();
        if (way == 2) session.game.clear();
        if (way < 3) return;
        const Library::Entry& entry = worlds[random_.pick(static_cast<int>(worlds.size()))];
        const std::vector<Library::Entry> earlier = Library::earlier_versions(entry);
        session.opener.open_file(way == 3 && !earlier.empty() ? earlier.back().file : entry.file);
    }

    /// Work that an undo takes out of a world or out of the materials need not be kept, because the player gave
    /// it up.
    void step_through_history(Window& window) {
        Session& session = window.desk->session;
        const auto on_screen = [&] {
            Work work = cells_in(session.world());
            work.merge(materials_made_in(*window.desk));
            return work;
        };
        session.game.reload_materials();
        const WorldIdentity* const world = &session.autosaver.world();
        const Work before = on_screen();
        random_.one_in(3) ? session.game.redo() : session.game.undo();
        if (world != &session.autosaver.world()) return;
        for (const Work after = on_screen(); const std::string& work : before) {
            if (after.contains(work)) continue;
            promised_.erase(work);
            window.ages.erase(work);
        }
    }

    void manage_library(Session& session) {
        session.persistence.keep_all();
        const std::vector<Library::Entry> worlds = session.autosaver.library().list(Library::Section::Worlds);
        if (worlds.empty()) return;
        const Library::Entry& entry = worlds[random_.pick(static_cast<int>(worlds.size()))];
        const int change = random_.pick(4);
        if (change == 0) session.library_editor.rename(entry, "Renamed");
        if (change == 1) session.library_editor.duplicate(entry);
        if (change == 2) session.library_editor.remove(entry);
        if (change == 3) session.library_editor.undo();
    }

    /// If a window agrees to close, all the work that was made in it must have been kept.
    void quit(Window& window) {
        window.desk->session.shutdown.request();
        if (!window.desk->session.shutdown.is_confirmed()) return;
        for (const auto& [work, age] : window.ages) promised_.insert(work);
        window = {};
    }

    void toggle_disk() {
        for (Window& window : windows_)
            if (window.desk) window.desk->session.autosaver.wait();
        if (full_disk_)
            full_disk_.reset();
        else if (random_.one_in(2))
            full_disk_.emplace(random_.pick(1000));
    }

    Random random_;
    Folder home_;
    std::optional<FullDisk> full_disk_;
    std::array<Window, 3> windows_;
    Work promised_;
    int made_ = 0;
};

}  // namespace

TEST_CASE("Random play in three windows, with kills and failing writes, loses nothing that is a minute old",
          "[long]") {
    const int seed = GENERATE(range(0, seeds(4)));
    CAPTURE(seed);
    Household household(seed);
    for (int move = 0; move < 250; ++move) household.play_a_move();
    const Work lost = household.lost();
    CAPTURE(lost);
    CHECK(lost.empty());
    CHECK(household.promises() > 0);
}

}  // namespace scree::test

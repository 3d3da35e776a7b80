// A seeded player who does everything, with the guarantees checked along the way.
#include "app/input/actions.hpp"
#include "scree/files/materials/material_file.hpp"
#include "scree/world/census.hpp"
#include "support/catch.hpp"
#include "support/desk.hpp"
#include "support/random_scene.hpp"

namespace scree::test {
namespace {

class RandomPlayer {
public:
    explicit RandomPlayer(int seed) : random_(seed), desk_(home_, world_for(seed)) {}

    /// The desk validates the world after every tick.
    void play_for(int ticks) {
        for (int done = 0; done < ticks;) {
            const int move = random_.pick(20);
            if (move < 11)
                use_a_tool();
            else if (move < 15)
                press_a_key();
            else if (move < 17)
                rewind_and_return();
            else if (move < 19)
                undo_and_redo();
            else
                save_and_open();
            session_.game.paused = false;
            const int steps = random_.pick(40);
            desk_.run(steps);
            done += steps;
        }
    }

private:
    static Scene world_for(int seed) {
        Scene scene = random_scene(seed, every_material());
        scene.edges = seed % 3 == 0 ? Edges::Open : Edges::Closed;
        return scene;
    }

    Vec2 anywhere() {
        const Vec2 size = to_vec(session_.world().grid.size()) * 2;
        return {random_.between(-20, size.x + 20), random_.between(-20, size.y + 20)};
    }

    void use_a_tool() {
        session_.editor.brush = {.material = materials_[random_.pick(static_cast<int>(materials_.size()))],
                                 .radius = random_.pick(9),
                                 .tip = static_cast<Tip>(random_.pick(3)),
                                 .coverage = static_cast<Coverage>(random_.pick(4)),
                                 .makes_bodies = random_.one_in(2)};
        session_.editor.toolbox.chosen = static_cast<ToolId>(random_.pick(static_cast<int>(tools().size())));
        session_.camera.fit();
        session_.pointer.move({anywhere()});
        session_.pointer.click({Button::Left, true}, false);
        for (int left = random_.pick(3); left > 0; --left) {
            desk_.run(random_.pick(5));
            session_.pointer.move(
                {session_.pointer.position() + Vec2{random_.between(-40, 40), random_.between(-40, 40)}});
        }
        session_.pointer.click({Button::Left, false}, false);
        session_.atom_log.update(session_.game.timeline());
    }

    void press_a_key() {
        constexpr std::array names{"Undo",
                                   "Undo",
                                   "Redo",
                                   "Copy",
                                   "Copy",
                                   "Cut",
                                   "Rotate the copy",
                                   "Mirror the copy",
                                   "Clear",
                                   "Reset",
                                   "Delete the selected",
                                   "Pick up, or throw"};
        action_named(names[random_.pick(names.size())]).run(session_);
        session_.controls.hold_arrow(random_.pick(4), random_.one_in(2));
        session_.controls.hold_shift(random_.one_in(4));
        session_.controls.hold_spray(random_.one_in(4));
        freeze_a_body();
        adjust_a_joint();
        if (random_.one_in(8)) session_.game.act(Weather{{random_.between(-3, 3), 0}, -20});
        if (random_.one_in(8)) session_.game.act(Reschedule{static_cast<Schedule>(random_.pick(2))});
    }

    void freeze_a_body() {
        const std::vector<Body>& bodies = session_.world().bodies;
        if (bodies.empty() || !random_.one_in(3)) return;
        session_.game.act(Freeze{bodies[random_.pick(static_cast<int>(bodies.size()))].id, random_.one_in(2)});
    }

    void adjust_a_joint() {
        const std::vector<Joint>& joints = session_.world().joints;
        if (joints.empty()) return;
        const int id = joints[random_.pick(static_cast<int>(joints.size()))].id;
        JointSettings settings{.speed = random_.between(-2, 2),
                               .strength = random_.between(0.01F, 100),
                               .frequency = random_.between(0.1F, 20),
                               .breaking_load = random_.between(0, 1e4F),
                               .keys = static_cast<Keys>(random_.pick(keys_names.size()))};
        if (random_.one_in(2)) settings.limits = {random_.between(-40, 0), random_.between(0, 40)};
        session_.editor.selection = {.joint = id};
        session_.game.act(Adjust{id, settings});
    }

    void rewind_and_return() {
        const std::pair present{session_.world().tick, desk_.hash()};
        session_.game.rewind(random_.pick(90));
        session_.game.rewind(1);
        if (random_.one_in(2)) return;
        session_.game.travel(present.first);
        REQUIRE(desk_.hash() == present.second);
    }

    void undo_and_redo() {
        if (!session_.game.timeline().can_undo()) return;
        const std::uint64_t present = desk_.hash();
        session_.game.undo();
        session_.game.redo();
        REQUIRE(desk_.hash() == present);
    }

    void save_and_open() {
        Timeline& timeline = session_.game.timeline();
        Timeline other(desk_.workers, {.budget = 1});
        other.open(decode(encode(FileKind::Save, timeline.save(), {}), "save"));
        REQUIRE(count_atoms(other.world()) == count_atoms(timeline.world()));
        for (int tick = 0; tick < 30; ++tick) {
            REQUIRE(hash_of(other.sandbox()) == desk_.hash());
            other.tick();
            timeline.tick();
        }
        if (random_.one_in(4)) session_.opener.open(Save{other.save()});
    }

    Random random_;
    Folder home_;
    Desk desk_;
    Session& session_ = desk_.session;
    std::vector<std::string> materials_ = every_material();
};

}  // namespace

TEST_CASE("A random player breaks nothing") {
    const int seed = GENERATE(range(0, seeds(3)));
    CAPTURE(seed);
    RandomPlayer(seed).play_for(1000);
}

TEST_CASE("A world can be saved after a body has jammed, or a puddle has been levelled over an open edge",
          "[long]") {
    // The random player comes upon these with the following seeds.
    const int seed = GENERATE(310, 1008, 1066);
    CAPTURE(seed);
    RandomPlayer(seed).play_for(1000);
}

}  // namespace scree::test

#include "sim/scripts/material_scripts.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "scree/sim/simulation.hpp"
#include "sim/schedule/wake.hpp"
#include "sim/scripts/atom_class.hpp"
#include "sim/scripts/script_view.hpp"
#include "sim/vector/scans.hpp"

namespace scree {
namespace {

/// An update costs this many instructions, on top of those that the script runs.
constexpr int cost_of_update = 20;

bool has_due_atoms(const Chunk* chunk) {
    return std::ranges::any_of(chunk->moved, [](Mask row) { return row != 0; });
}

/// Returns the failure for a limit that many atoms have passed together. The material that used most is blamed.
StoppedScript too_much_work(const MaterialTable& materials, const std::array<std::int64_t, 256>& instructions,
                            std::int64_t limit, std::string_view where) {
    const auto heaviest =
        static_cast<MaterialId>(std::ranges::max_element(instructions) - instructions.begin());
    return {
        materials[heaviest].name,
        {0, fmt::format(
                "the atoms {} need more than {} instructions in one tick. Let those with nothing to do sleep.",
                where, limit)}};
}

/// The job that updates the due atoms of one chunk.
class ChunkScripts {
public:
    ChunkScripts(ScriptAccess& world, Chunk& chunk, int round, ScriptOutbox& outbox)
        : chunk_(chunk),
          outbox_(outbox),
          view_(world, chunk, Random(world.clock.random().at(chunk.position, Purpose::Script).bits() + round),
                outbox) {}

    /// Goes through the rows bottom-up, in a direction that alternates by row and by tick.
    void run() {
        for (int y = last_in_chunk; y >= 0; --y) {
            const bool is_leftward = ((y + view_.world.clock.tick) & 1) != 0;
            while (chunk_.moved[y] != 0 && !outbox_.failure)
                update(chunk_.origin() +
                       Point{is_leftward ? highest_bit(chunk_.moved[y]) : lowest_bit(chunk_.moved[y]), y});
        }
    }

private:
    void update(Point cell) {
        const MaterialId id = view_.id(cell);
        const Material& material = view_.materials[id];
        auto runner = runners_.find(id);
        if (runner == runners_.end()) {
            if (std::optional<ScriptError> error = material_script_error(material.script))
                return void(outbox_.failure = {material.name, *error});
            runner = runners_.try_emplace(id, material.script, atom_class()).first;
        }

        view_.begin_turn(cell);
        std::int64_t used = cost_of_update;
        const std::optional<ScriptError> error =
            runner->second.call("update", {.object = &view_, .random = &view_.random, .printed = &printed_},
                                script_limits::atom_update, used);
        view_.end_turn();

        while (outbox_.printed.size() < printed_.size())
            outbox_.printed.push_back({material.name, printed_[outbox_.printed.size()]});
        outbox_.instructions[id] += used;
        if (error)
            outbox_.failure = {material.name, *error};
        else if ((used_ += used) > script_limits::instructions_of_chunk)
            outbox_.failure = too_much_work(view_.materials, outbox_.instructions,
                                            script_limits::instructions_of_chunk, "of one 64 x 64 chunk");
    }

    Chunk& chunk_;
    ScriptOutbox& outbox_;
    ScriptView view_;
    std::map<MaterialId, ScriptRunner> runners_;
    std::vector<std::string> printed_;
    std::int64_t used_ = 0;
};

class ScriptPhase {
public:
    ScriptPhase(ScriptAccess& world, Workers& workers) : world_(world), workers_(workers) {}

    std::vector<Rect> run(std::span<Chunk* const> awake) {
        std::vector<Chunk*> chunks = mark_due_atoms(awake);
        // An atom that was swapped into a row or a chunk that is done is still due, and gets another round.
        for (int round = 0; !chunks.empty(); ++round) {
            claim_neighbors(world_.grid, workers_, chunks);
            run_round(chunks, round);
            chunks = with_dirty_chunks(chunks);
            if (failure_)
                for (Chunk* chunk : chunks) chunk->moved = {};
            std::erase_if(chunks, std::not_fn(has_due_atoms));
        }
        if (failure_) world_.stopped.push_back(std::move(*failure_));
        return std::move(drawn_over_bodies_);
    }

private:
    std::vector<Chunk*> with_dirty_chunks(std::span<Chunk* const> some) const {
        std::vector<Chunk*> chunks(some.begin(), some.end());
        append(chunks, world_.grid.dirty_chunks());
        sort_and_drop_repeats(chunks, [](const Chunk* chunk) { return by_column(chunk->position); });
        return chunks;
    }

    std::vector<Chunk*> mark_due_atoms(std::span<Chunk* const> awake) const {
        MaterialSet running = world_.materials->bands().scripted;
        for (const StoppedScript& stopped : world_.stopped)
            running.erase(world_.materials->id_of(stopped.material));
        std::vector<Chunk*> chunks = with_dirty_chunks(awake);
        for (Chunk* chunk : chunks)
            for (int y = 0; y < chunk_size; ++y) {
                const Mask stirred = chunk->dirty[y] | (has_bit(chunk->awake_rows, y) ? chunk->awake[y] : 0);
                chunk->moved[y] = stirred != 0 ? stirred & materials_among(chunk->cells, y, running) : 0;
            }
        std::erase_if(chunks, std::not_fn(has_due_atoms));
        return chunks;
    }

    void run_round(std::span<Chunk* const> chunks, int round) {
        // The limit for a tick is checked between batches of a fixed size. So it trips at the same atom on any
        // number of threads, and is overshot by no more than one batch.
        constexpr std::size_t batch_size = 32;
        const int shuffle = world_.clock.random().pick(4);
        for (int pass = 0; pass < 4; ++pass) {
            std::vector<Chunk*> of_pass;
            std::ranges::copy_if(chunks, std::back_inserter(of_pass), [&](const Chunk* chunk) {
                return pass_of(chunk->position) == (pass ^ shuffle);
            });
            for (std::size_t first = 0; first < of_pass.size() && !failure_; first += batch_size)
                run_batch(std::span(of_pass).subspan(first, std::min(batch_size, of_pass.size() - first)),
                          round);
        }
    }

    void run_batch(std::span<Chunk* const> chunks, int round) {
        std::vector<ScriptOutbox> outboxes(chunks.size());
        workers_.for_each(chunks.size(), 2, [&](std::size_t index) {
            ChunkScripts(world_, *chunks[index], round, outboxes[index]).run();
        });
        for (const ScriptOutbox& outbox : outboxes) {
            append(world_.blasts, outbox.blasts);
            append(world_.cuts, outbox.cuts);
            append(world_.printed, outbox.printed);
            if (outbox.drawn_over_bodies) drawn_over_bodies_.push_back(*outbox.drawn_over_bodies);
            if (!failure_) failure_ = outbox.failure;
            std::ranges::transform(instructions_, outbox.instructions, instructions_.begin(), std::plus());
        }
        world_.printed.resize(std::min(world_.printed.size(), script_limits::most_printed));
        if (!failure_ &&
            std::reduce(instructions_.begin(), instructions_.end()) > script_limits::instructions_of_tick)
            failure_ = too_much_work(*world_.materials, instructions_, script_limits::instructions_of_tick,
                                     "of the world");
    }

    ScriptAccess& world_;
    Workers& workers_;
    std::array<std::int64_t, 256> instructions_{};
    std::optional<StoppedScript> failure_;
    std::vector<Rect> drawn_over_bodies_;
};

}  // namespace

std::vector<Rect> run_material_scripts(ScriptAccess& world, Workers& workers, std::span<Chunk* const> awake) {
    return world.materials->bands().has_scripts ? ScriptPhase(world, workers).run(awake) : std::vector<Rect>();
}

}  // namespace scree

#include "scree/sound/cues.hpp"

#include <algorithm>
#include <cmath>

namespace scree {
namespace {

/// For each bed, the amount of its cause at which it has half its greatest amplitude. The unit is atoms, except
/// that the wind is in chunks that move at one cell per tick, and motors are counted.
constexpr std::array<float, bed_count> half_loud{60, 500, 300, 4, 30, 30, 1.5F, 1};
/// Only this many of the loudest strikes are played at once, since more would only be noise.
constexpr std::size_t most_strikes = 3;
/// To limit the cost, about `most_chunks` dirty chunks are sampled at a time. In those, one cell is sampled in
/// each square whose side is `sample_spacing`.
constexpr std::size_t most_chunks = 200;
constexpr int sample_spacing = 8;

float saturated(float amount, float half) {
    return amount / (amount + half);
}

class Listener {
public:
    Listener(const World& world, Rect view) : world_(world), materials_(*world.materials), view_(view) {}

    void hear(const Event& event) {
        const auto amount = static_cast<float>(event.amount);
        const Material& material = materials_[event.material];
        const Voice voice = voice_of(material);
        switch (event.kind) {
            case Event::Kind::Sliding: return add(Bed::Sand, event.cell, amount);
            case Event::Kind::Burning: return add(Bed::Fire, event.cell, amount);
            case Event::Kind::Boiling: return add(Bed::Steam, event.cell, amount);
            case Event::Kind::Impact:
                return strike(Strike::Kind::Knock, event, 0.4F * saturated(event.speed * std::sqrt(amount), 50),
                              voice.hertz * std::pow(100 / std::max(amount, 4.0F), 0.35F), voice.seconds);
            case Event::Kind::Splash:
                add(Bed::Water, event.cell, amount * 10);
                return strike(Strike::Kind::Splash, event, 0.2F * saturated(amount * event.speed, 120),
                              1300 / std::pow(amount, 0.2F) * std::max(0.2F, material.spread.probability()),
                              0.06F);
            case Event::Kind::Break:
                // A break with no speed is a piece that has only come loose, and makes a faint knock.
                return strike(event.speed > 0 ? Strike::Kind::Shatter : Strike::Kind::Knock, event,
                              event.speed > 0 ? 0.35F * saturated(amount, 60) : 0.03F, voice.hertz,
                              voice.seconds);
            case Event::Kind::Blast:
                return strike(Strike::Kind::Boom, event, 0.8F * saturated(amount, 8), 40 + 500 / (6 + amount),
                              0.12F + 0.5F * saturated(amount, 25));
            case Event::Kind::Win:
                return cues_.strikes.push_back({Strike::Kind::Chime, {0.12F, 0.12F}, 523.25F, 0.5F});
            case Event::Kind::Death:
                return cues_.strikes.push_back({Strike::Kind::Knock, {0.2F, 0.2F}, 98, 0.3F});
        }
    }

    /// Estimates the sound of flowing liquid and of sparks by sampling cells, since those leave no events.
    void sample_chunks() {
        const auto chunks = world_.grid.dirty_chunks();
        const int stride = 1 + static_cast<int>(chunks.size() / most_chunks);
        const Point offset{static_cast<int>(world_.tick * 3 % sample_spacing),
                           static_cast<int>(world_.tick / 2 * 5 % sample_spacing)};
        std::vector<const Chunk*> chosen;
        for (const Chunk* chunk : chunks)
            if (world_.grid.holds_chunk(chunk->position) &&
                (chunk->position.x + 3 * chunk->position.y + world_.tick) % stride == 0)
                chosen.push_back(chunk);
        // Threads list the dirty chunks in any order, and a sum of floats depends on the order.
        std::ranges::sort(chosen, {}, [](const Chunk* chunk) { return by_column(chunk->position); });
        for (const Chunk* chunk : chosen)
            sample(*chunk, offset, static_cast<float>(stride * sample_spacing * sample_spacing));
    }

    void hear_wind_and_motors() {
        for (const WindChunk& chunk : world_.air.wind) {
            float energy = 0;
            for (const AirCell& air_cell : chunk.air_cells) energy += dot(air_cell.middle, air_cell.middle);
            add(Bed::Wind, chunk.position * chunk_size + Point{chunk_size / 2, chunk_size / 2},
                energy / WindChunk::blocks);
        }
        for (const Joint& joint : world_.joints) {
            const Body* body = world_.find_body(joint.first.body);
            if (body == nullptr || !body->awake ||
                !is_one_of(joint.kind, {JointKind::Motor, JointKind::Piston}))
                continue;
            const float pace = joint.kind == JointKind::Motor
                                   ? std::abs(body->motion.spin) / usual_motor_speed
                                   : length(body->motion.velocity) / usual_sliding_speed;
            add(Bed::Motor, world_.cell_of(joint.first), std::min(1.0F, pace * 3));
            cues_.motor_hertz = std::max(cues_.motor_hertz, 55 + 60 * std::sqrt(pace));
        }
    }

    Cues finish() {
        // Sources were summed by power. This converts each sum to an amplitude that saturates, so that no
        // number of sources takes it above 1.
        for (std::size_t bed = 0; bed < bed_count; ++bed) {
            Stereo& power = cues_.beds[bed];
            const float limit = power.left + power.right + 3 * half_loud[bed];
            power = {std::sqrt(power.left / limit), std::sqrt(power.right / limit)};
        }
        std::ranges::stable_sort(cues_.strikes, std::greater(),
                                 [](const Strike& each) { return each.gain.left + each.gain.right; });
        cues_.strikes.resize(std::min(cues_.strikes.size(), most_strikes));
        return std::move(cues_);
    }

private:
    Stereo place(Point cell) const {
        const auto width = static_cast<float>(std::max({view_.width(), view_.height(), 1}));
        const float outside = view_.empty() ? 0 : length(to_vec(cell - view_.clamp(cell))) / width;
        const float side =
            std::clamp(static_cast<float>(2 * cell.x - view_.left - view_.right) / width, -1.0F, 1.0F) * 0.75F;
        return Stereo{std::sqrt((1 - side) / 2), std::sqrt((1 + side) / 2)} *
               (1 / (1 + 12 * outside * outside));
    }

    void add(Bed bed, Point cell, float amount) {
        const Stereo gain = place(cell);
        cues_[bed] = cues_[bed] + Stereo{gain.left * gain.left, gain.right * gain.right} * amount;
    }

    void strike(Strike::Kind kind, const Event& event, float gain, float hertz, float seconds) {
        constexpr float faintest = 0.008F;
        if (gain >= faintest) cues_.strikes.push_back({kind, place(event.cell) * gain, hertz, seconds});
    }

    void sample(const Chunk& chunk, Point offset, float atoms_each) {
        const Bands& bands = materials_.bands();
        float pouring = 0;
        float sparking = 0;
        for (int y = offset.y; y < chunk_size; y += sample_spacing) {
            for (int x = offset.x; x < chunk_size; x += sample_spacing) {
                const MaterialId id = chunk.cells.material({x, y});
                if (id == empty_id || !has_bit(chunk.dirty[y], x)) continue;
                const Material& material = materials_[id];
                const Atom atom = chunk.cells.get({x, y});
                if (material.powers != material.is_battery()) sparking += 1;
                if (material.conducts && !material.insulated && atom.mode() == Mode::Live) sparking += 0.1F;
                if (bands.is_liquid(id) &&
                    bands.is_airy(world_.grid.material(chunk.origin() + Point{x, y - 2})))
                    pouring +=
                        std::min(3.0F, atom.fall >= fall::slowest
                                           ? 0.5F
                                           : std::max(0.0F, length(atom.extras.current.velocity()) - 0.15F));
            }
        }
        add(Bed::Water, chunk.middle(), pouring * atoms_each);
        add(Bed::Sparks, chunk.middle(), sparking * atoms_each);
    }

    const World& world_;
    const MaterialTable& materials_;
    Rect view_;
    Cues cues_;
};

}  // namespace

Voice voice_of(const Material& material) {
    // A hard material has a high pitch. A metal, which is recognized by its density and heat conductivity,
    // rings long.
    const double hertz = 150 + 75 * std::sqrt(std::min(material.hardness, 100));
    const double seconds = material.conductivity > 10 && material.density > 2000 ? 0.22 : 0.03;
    return {static_cast<float>(material.pitch > 0 ? material.pitch : hertz),
            static_cast<float>(material.ring > 0 ? material.ring : seconds)};
}

Cues listen_to(const World& world, std::span<const Event> events, Rect view) {
    Listener listener(world, view);
    for (const Event& event : events) listener.hear(event);
    listener.sample_chunks();
    listener.hear_wind_and_motors();
    return listener.finish();
}

}  // namespace scree

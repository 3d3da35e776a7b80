#include "sim/gas/chambers.hpp"
#include "sim/gas/contents.hpp"

namespace scree::gas {

namespace {

std::int64_t gas_of(float cells) {
    return static_cast<std::int64_t>(static_cast<double>(cells) * gas_in_a_cell);
}

Gas fresh_air(float cells) {
    return {.air = gas_of(cells), .oxygen = gas_of(cells)};
}

float true_volume(const Chamber& chamber) {
    return std::max(1.0F, static_cast<float>(chamber.volume) + chamber.volume_offset);
}

/// The gas that `Air::gas_sources` adds to one pocket in a tick, in cells of open air.
struct Pumped {
    float air = 0;
    float vapor = 0;
    int vapor_atoms = 0;

    bool is_any() const { return air != 0 || vapor_atoms > 0; }
};

/// One tick of one pocket's gas: sources, sinks and heating, and then the pressure that results.
class GasLaw {
public:
    GasLaw(FluidAccess& world, Pocket& pocket, const Contents& contents, Pumped pumped)
        : world_(world), weather_(world.air.weather), pocket_(pocket), contents_(contents), pumped_(pumped) {}

    void run() {
        if (pocket_.is_new && !is_worth_a_chamber()) return;
        pocket_.is_new ? start() : follow();
        Chamber& chamber = *pocket_.chamber;
        const float before = chamber.pressure;
        release_fresh_gas();
        burn();
        add_air(pumped_.air);
        chamber.gas.vapor += gas_of(pumped_.vapor);
        chamber.vapor_atoms += pumped_.vapor_atoms;
        warm();
        if (pocket_.neck > 0) vent();
        if (pressure_of(chamber, weather_) > highest_pressure)
            set_pressure(chamber, highest_pressure, weather_);
        pocket_.pressure = pressure_of(chamber, weather_);
        // Gas atoms cannot share a cell, so a pocket that is full of them cannot be compressed further.
        const bool is_crowded = contents_.empty_cells <= pocket_.volume / 50 && before >= pocket_.pressure;
        pocket_.is_drawn_in_liquid = pocket_.is_new && pocket_.is_wet && world_.clock.tick > 0 && is_redrawn();
        if (is_crowded || pocket_.is_drawn_in_liquid)
            pocket_.pressure = before;
        else
            pocket_.softness = true_volume(chamber) / (atmosphere + pocket_.pressure + least_pressure);
    }

private:
    /// Returns whether a new pocket's gas needs tracking. A small or free-floating bubble is simply treated as
    /// incompressible.
    bool is_worth_a_chamber() const {
        if (pumped_.is_any() || (pocket_.traps_vapor && pocket_.volume > 0 && !contents_.fresh_atoms.empty()))
            return true;
        return pocket_.volume >= smallest_chamber &&
               (contents_.solid_faces > 0 || !contents_.fresh_atoms.empty());
    }

    bool is_redrawn() const {
        return std::ranges::any_of(world_.air.redrawn,
                                   [&](Rect box) { return box.overlaps(pocket_.box.grown(1)); });
    }

    void start() {
        Chamber& chamber =
            pocket_.chamber.emplace(Chamber{.volume = pocket_.volume, .vapor_atoms = contents_.vapor_atoms});
        const AirCell* air_cell = world_.air.air_cell_at(pocket_.spans.front().first());
        chamber.celsius = static_cast<float>(weather_.celsius) + (air_cell != nullptr ? air_cell->warmth : 0);
        chamber.celsius = std::clamp(chamber.celsius, static_cast<float>(coldest_celsius),
                                     static_cast<float>(hottest_celsius));
        chamber.gas = fresh_air(static_cast<float>(std::max(pocket_.volume, 1) - contents_.vapor_atoms));
        chamber.gas.vapor = gas_of(static_cast<float>(contents_.vapor_atoms));
        set_pressure(chamber, 0, weather_);
    }

    /// Updates an existing chamber to the pocket's present volume, and removes the vapor of atoms that have
    /// gone.
    void follow() {
        Chamber& chamber = *pocket_.chamber;
        const float before = pressure_of(chamber, weather_);
        const float volume_offset = chamber.volume_offset + static_cast<float>(chamber.volume - pocket_.volume);
        // The limit tightens slowly, or the jump in the true volume would look like a part being cut off.
        const float most =
            std::max(chamber.most_volume_offset, std::abs(chamber.volume_offset) - fastest_tightening);
        chamber.volume_offset =
            std::clamp(volume_offset, -std::min(most, static_cast<float>(pocket_.volume) / 2), most);
        chamber.volume = pocket_.volume;

        const float growth = chamber.volume_offset - volume_offset;
        // A sudden gain in volume means that the chamber has opened onto a space of ordinary air.
        if (!is_redrawn() && growth > largest_bubble) chamber.gas = chamber.gas + fresh_air(growth);
        // Nothing compresses a chamber this suddenly, so part of it has been drawn over or cut off.
        else if ((is_redrawn() || growth < -largest_bubble) && growth != 0)
            set_pressure(chamber, before, weather_);
        else if (chamber.has_bubbles_near)
            trade_with_bubbles(growth);

        // Vapor atoms that drift in are not counted, or each one that came and went would take some vapor with
        // it.
        if (pocket_.has_split || is_redrawn()) {
            chamber.vapor_atoms = contents_.vapor_atoms;
        } else if (contents_.vapor_atoms < chamber.vapor_atoms) {
            chamber.gas.vapor = chamber.gas.vapor * contents_.vapor_atoms / chamber.vapor_atoms;
            chamber.vapor_atoms = contents_.vapor_atoms;
        }
    }

    /// Accounts for gas that bubbles bring or carry off. The gas in bubbles is not tracked, so a change of
    /// volume near them is taken to be such an exchange, at constant pressure.
    void trade_with_bubbles(float growth) {
        Chamber& chamber = *pocket_.chamber;
        // A small chamber is little more than a bubble itself, so it keeps its pressure whatever its size.
        const bool is_in_froth = chamber.gas.total() <= largest_chamber_in_froth * gas_in_a_cell;
        const float gain =
            is_in_froth ? growth
                        : std::max(growth, std::min(0.0F, chamber.lost_to_bubbles - chamber.room_in_bubbles));
        chamber.lost_to_bubbles = std::max(-true_volume(chamber), chamber.lost_to_bubbles - gain);
        if (gain != 0)
            chamber.gas = chamber.gas.times(true_volume(chamber) / std::max(1.0F, true_volume(chamber) - gain));
    }

    /// Adds the gas of newly made atoms to the chamber. Each such atom stands for `expansion` cells of gas,
    /// once.
    void release_fresh_gas() {
        Chamber& chamber = *pocket_.chamber;
        for (const Point cell : contents_.fresh_atoms) {
            Atom atom = world_.grid.get(cell);
            atom.state ^= Atom::fresh_gas;
            world_.grid.set(cell, atom);
            const Material& gas = (*world_.materials)[atom.material];
            chamber.vapor_atoms += gas.is_vapor() ? 1 : 0;
            (gas.is_vapor() ? chamber.gas.vapor : chamber.gas.air) += gas_of(static_cast<float>(gas.expansion));
        }
    }

    void burn() {
        Gas& gas = pocket_.chamber->gas;
        gas.air += gas_of(contents_.gas_made);
        if (contents_.has_oxidizer || pocket_.neck > 0) gas.oxygen = gas.air;
        gas.oxygen = std::max<std::int64_t>(0, gas.oxygen - gas_of(contents_.air_burnt));
        pocket_.is_stale = gas.oxygen < gas_of(least_oxygen * static_cast<float>(pocket_.volume)) &&
                           !contents_.has_oxidizer && pocket_.neck == 0;
    }

    /// Adds `cells` of fresh air. A negative amount removes that much of the chamber's mixture.
    void add_air(float cells) {
        Gas& gas = pocket_.chamber->gas;
        if (cells > 0) gas = gas + fresh_air(cells);
        if (cells < 0)
            gas = gas.times(
                std::max(0.0, 1 + static_cast<double>(gas_of(cells)) / static_cast<double>(gas.total() + 1)));
    }

    /// Moves the gas's temperature toward that of the walls. Air holds so little heat that the walls lose none.
    void warm() {
        Chamber& chamber = *pocket_.chamber;
        const float difference = contents_.celsius() - chamber.celsius;
        if (std::abs(difference) < least_warming) return;
        const auto share = static_cast<float>(warming_rate * contents_.conductance / (pocket_.volume + 1));
        chamber.celsius += difference * std::clamp(share, slowest_warming, fastest_warming);
        chamber.is_changing = true;
    }

    /// Lets gas flow through the pocket's neck, at a speed that grows with the square root of the pressure
    /// difference. The flow becomes a gust in the wind.
    void vent() {
        Chamber& chamber = *pocket_.chamber;
        const float atmospheres = pressure_of(chamber, weather_) / atmosphere;
        const float density = static_cast<float>(chamber.gas.total()) / gas_in_a_cell / true_volume(chamber);
        const float speed = fastest_wind * std::sqrt(std::min(1.0F, std::abs(atmospheres)));
        const float passed = static_cast<float>(pocket_.neck) * speed * (atmospheres > 0 ? density : 1);
        const float excess =
            atmospheres * true_volume(chamber) * to_kelvins(weather_.celsius) / to_kelvins(chamber.celsius);
        const float outflow = std::clamp(excess, -passed, passed);
        add_air(-outflow);
        if (std::abs(outflow) < 1) return;
        chamber.is_changing = true;
        world_.air.gusts.push_back({pocket_.spans.front().first(), outflow / std::max(density, 1.0F)});
    }

    FluidAccess& world_;
    const Weather& weather_;
    Pocket& pocket_;
    const Contents& contents_;
    Pumped pumped_;
};

}  // namespace

float pressure_of(const Chamber& chamber, const Weather& weather) {
    const double cells = static_cast<double>(chamber.gas.total()) / gas_in_a_cell;
    return atmosphere *
           static_cast<float>(
               cells / true_volume(chamber) * to_kelvins(chamber.celsius) / to_kelvins(weather.celsius) - 1);
}

void set_pressure(Chamber& chamber, float pressure, const Weather& weather) {
    if (chamber.gas.total() == 0) chamber.gas = fresh_air(1);
    const double wanted = (1.0 + pressure / atmosphere) * true_volume(chamber) * to_kelvins(weather.celsius) /
                          to_kelvins(chamber.celsius);
    chamber.gas =
        chamber.gas.times(std::max(0.0, wanted) * gas_in_a_cell / static_cast<double>(chamber.gas.total()));
}

void apply_gas_law(FluidAccess& world, Tiles& tiles, std::vector<Pocket>& pockets, Workers& workers) {
    std::vector<Pumped> pumped(pockets.size());
    for (const Gust& source : std::exchange(world.air.gas_sources, {})) {
        Pumped& own = pumped[tiles.at(chunk_of(source.cell)).air_at(within_chunk(source.cell))];
        (source.is_vapor ? own.vapor : own.air) += source.gas;
        own.vapor_atoms += source.is_vapor ? 1 : 0;
        world.air.gusts.push_back(source);
    }
    std::vector<std::size_t> due;
    for (std::size_t air = sky + 1; air < pockets.size(); ++air)
        if (const Pocket& pocket = pockets[air];
            pocket.volume >= smallest_chamber || pocket.traps_vapor || !pocket.is_new || pumped[air].is_any())
            due.push_back(air);
    std::vector<std::optional<Contents>> contents(due.size());
    workers.for_each(due.size(), pockets_worth_sharing,
                     [&](std::size_t index) { contents[index].emplace(world, tiles, pockets[due[index]]); });
    for (std::size_t index = 0; index < due.size(); ++index)
        GasLaw(world, pockets[due[index]], *contents[index], pumped[due[index]]).run();
    // A pocket with a neck but no chamber counts as open, or the neck would act as a perfect seal.
    for (Pocket& pocket : pockets) pocket.is_open = pocket.is_open || (pocket.neck > 0 && !pocket.chamber);
    world.air.redrawn.clear();
}

}  // namespace scree::gas

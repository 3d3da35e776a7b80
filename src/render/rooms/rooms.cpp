#include "render/rooms/rooms.hpp"

#include <map>

namespace scree {
namespace {

/// Half the widest door, and half the widest mouth of a cave, in cells.
constexpr std::array closing_radii{12, 32};
/// A gap in a roof of up to twice this many cells is a flue, which is a part of its room.
constexpr int flue_radius = 6;
/// The same for a shaft through thick ground.
constexpr int shaft_radius = 12;
/// A roof that juts out by no more than this is an eave, and what is under it is outdoors.
constexpr int widest_eave = 16;
/// The share of a room's outline that may be open, and the share of its rows' ends.
constexpr float most_open = 0.22F;
constexpr float most_open_ends = 0.55F;
/// The share of a room that must be under a roof, and the most that it may be open upward, as a share of its
/// ceiling.
constexpr float least_roofed = 0.7F;
constexpr float most_open_above = 0.3F;
/// A roof thinner than `thickest_deck`, between sides of at least `thinnest_bank` cells, is a bridge over a
/// gorge.
constexpr int thickest_deck = 14;
constexpr int thinnest_bank = 16;
/// A space of fewer cells than this, with thin walls and not rectangular, is a gap in a lattice or a letter.
constexpr int largest_lattice_gap = 400;
/// A loop of conductor that is no thicker than this is a wire.
constexpr int thickest_wire = 3;

/// A connected, sheltered space that may be a room. It is built from runs, and measures how much of its outline
/// is wall and how much is open. Lengths are counted in bits of the terrain masks.
class Space {
public:
    Space(const World& world, const TerrainMasks& terrain, const BitRaster& roofed, const BitRaster& outdoors)
        : world_(world), terrain_(terrain), roofed_(roofed), outdoors_(outdoors) {}

    void add(Point first, int end) {
        const int width = end - first.x;
        const Rect row{first.x, first.y, end, first.y + 1};
        box_ = runs_.empty() ? row : box_.joined(row);
        runs_.push_back({first, end});
        area_ += width;
        roofed_area_ += roofed_.count(first, end);
        const int ceiling = terrain_.walls.count(first + above, end);
        const int floor = terrain_.walls.count(first + below, end) + terrain_.grains.count(first + below, end);
        const int skylight = outdoors_.count(first + above, end);
        const int gaps = skylight + outdoors_.count(first + below, end);
        skylights_ += skylight;
        outline_ += 2 + ceiling + floor + gaps;
        openings_ += gaps;
        add_end(first - Point{1, 0}, -1, width);
        add_end({end, first.y}, 1, width);
        if (ceiling > 0)
            add_ceiling({terrain_.walls.find(first + above, end, true), first.y - 1}, end, ceiling);
    }

    /// A space with a wide mouth is a room only if it is a cave, with thick ground above it.
    std::optional<Room> as_room(bool has_wide_mouth) {
        const auto share = [](int part, std::int64_t whole) {
            return static_cast<float>(part) / static_cast<float>(std::max<std::int64_t>(1, whole));
        };
        const std::int64_t ends = 2 * std::ssize(runs_);
        if (linings_.empty() || share(roofed_area_, area_) < least_roofed ||
            share(skylights_, ceiling_) > most_open_above ||
            share(openings_ + open_ends_, outline_) > most_open || share(open_ends_, ends) > most_open_ends)
            return std::nullopt;
        const bool has_banks = share(banked_ends_, ends) > 0.5F;
        if ((has_banks || has_wide_mouth) && 2 * deck_ > ceiling_) return std::nullopt;
        if (!has_banks && area_ * terrain_.stride() * terrain_.stride() < largest_lattice_gap &&
            share(area_, std::int64_t{box_.width()} * box_.height()) < 0.88F)
            return std::nullopt;
        const auto& [id, lining] =
            *std::ranges::max_element(linings_, {}, [](const auto& each) { return each.second.weight; });
        const Material& material = (*world_.materials)[id];
        if (material.is_see_through() || (material.conducts && share(wire_ends_, ends) > 0.4F))
            return std::nullopt;
        const auto mean = [&, samples = lining.samples](int sum) {
            return static_cast<std::uint8_t>(sum / samples);
        };
        // Thin walls of rock were built, so they get slabs where a cave has ledges.
        const Pattern pattern = material.pattern == Pattern::Rock && share(banked_ends_, ends) < 0.15F
                                    ? Pattern::Slabs
                                    : material.pattern;
        return Room{std::move(runs_), pattern, {mean(lining.red), mean(lining.green), mean(lining.blue)}};
    }

private:
    /// The sums over the sampled cells of one material.
    struct Lining {
        int weight = 0;
        int samples = 0;
        int red = 0;
        int green = 0;
        int blue = 0;
    };

    void sample(Point bit, int weight) {
        const Atom atom = world_.grid.get(terrain_.cell_of(bit));
        const Color color = color_of(atom, (*world_.materials)[atom.material]);
        Lining& lining = linings_[atom.material];
        lining = {lining.weight + weight, lining.samples + 1, lining.red + color.red,
                  lining.green + color.green, lining.blue + color.blue};
    }

    /// A side wall counts for more than a ceiling, and by the width of the row that it bounds, so that the
    /// lining of a flue counts for little.
    void add_end(Point bit, int way, int width) {
        open_ends_ += outdoors_.has(bit) ? 1 : 0;
        // The side of the world counts as a bank.
        banked_ends_ += world_.grid.bounds().contains(terrain_.cell_of(bit)) ? 0 : 1;
        if (!terrain_.walls.has(bit)) return;
        wire_ends_ +=
            terrain_.walls.has({bit.x + way * std::max(1, thickest_wire / terrain_.stride()), bit.y}) ? 0 : 1;
        const int span = std::min(width * terrain_.stride(), 40);
        sample(bit, span * span / 40);
        const int bank = std::max(1, thinnest_bank / terrain_.stride());
        const int left = way < 0 ? std::max(0, bit.x - bank + 1) : bit.x;
        banked_ends_ += terrain_.walls.count({left, bit.y}, left + bank) == bank ? 1 : 0;
    }

    void add_ceiling(Point first, int end, int width) {
        const Point middle{(first.x + end) / 2, first.y};
        const Point bit = terrain_.walls.has(middle) ? middle : first;
        sample(bit, width * std::min(width * terrain_.stride(), 40) / 3);
        int cover = 0;
        for (Point at = bit; at.y >= 0 && cover < thickest_deck; --at.y)
            cover += terrain_.walls.has(at) || terrain_.grains.has(at) ? terrain_.stride() : 0;
        ceiling_ += width;
        deck_ += cover < thickest_deck ? width : 0;
    }

    const World& world_;
    const TerrainMasks& terrain_;
    const BitRaster& roofed_;
    const BitRaster& outdoors_;
    std::vector<Room::Run> runs_;
    Rect box_;
    int area_ = 0;
    int roofed_area_ = 0;
    int outline_ = 0;
    int openings_ = 0;     ///< The open part of the outline above and below the rows.
    int open_ends_ = 0;    ///< The ends of rows that are open.
    int banked_ends_ = 0;  ///< The ends of rows that are at a thick wall.
    int wire_ends_ = 0;    ///< Those that are at a wall no thicker than a wire.
    int skylights_ = 0;
    int ceiling_ = 0;
    int deck_ = 0;  ///< The part of the ceiling that has little above it.
    std::map<MaterialId, Lining> linings_;
};

/// Returns all that a square of this radius touches as it moves about from the top of the image.
BitRaster reach_of_square(const BitRaster& blocked, int radius) {
    BitRaster fits = ~blocked.dilated({radius, radius});
    BitRaster reached(blocked.bounds().size());
    fits.take_region({}, [&](Point first, int end) { reached.fill(first, end, true); });
    return reached.dilated({radius, radius});
}

/// Fills the gaps in each row that are no more than twice `radius` wide.
BitRaster closed(const BitRaster& bits, int radius) {
    return ~(~bits.dilated({radius, 0})).dilated({radius, 0});
}

/// Removes what lies under eaves, which would otherwise join a room through its door. From the top down, a row
/// that is open at an end is dropped if it is short. A longer one is cut back to where something is kept above
/// it.
void trim_eaves(BitRaster& spaces, const BitRaster& blocked, int widest) {
    const Rect bounds = spaces.bounds();
    const auto is_covered = [&](Point bit) { return blocked.has(bit + above) || spaces.has(bit + above); };
    for (int y = 0; y < bounds.bottom; ++y) {
        for (int first = 0, end = 0; (first = spaces.find({end, y}, bounds.right, true)) < bounds.right;) {
            end = spaces.find({first, y}, bounds.right, false);
            const bool is_open_left = !blocked.has({first - 1, y});
            const bool is_open_right = !blocked.has({end, y});
            if ((is_open_left || is_open_right) && end - first <= widest) spaces.fill({first, y}, end, false);
            for (int x = first; is_open_left && x < end && !is_covered({x, y}); ++x)
                spaces.fill({x, y}, x + 1, false);
            for (int x = end - 1; is_open_right && x >= first && !is_covered({x, y}); --x)
                spaces.fill({x, y}, x + 1, false);
        }
    }
}

}  // namespace

std::vector<Room> find_rooms(const World& world, const TerrainMasks& terrain) {
    const auto in_bits = [&](int cells) { return cells / terrain.stride(); };
    const BitRaster roofed = terrain.walls.smeared_down();
    const BitRaster banks = ~(~terrain.walls).dilated({in_bits(thinnest_bank / 2), in_bits(thickest_deck / 3)});
    const BitRaster flues =
        closed(terrain.walls, in_bits(flue_radius)) | closed(banks, in_bits(shaft_radius + thinnest_bank / 2));
    const BitRaster sheltered = (terrain.walls | flues).smeared_down();
    // The masks cover whole chunks, so they may reach past the world's right side and floor. That part is
    // blocked, so
    // that no room extends into it.
    BitRaster blocked = terrain.walls | terrain.grains;
    const Rect bounds = blocked.bounds();
    const Point limit = bounds.grown(1).clamp(terrain.bit_of(world.grid.size()));
    for (int y = in_bits(TerrainMasks::headroom); y < bounds.bottom; ++y)
        blocked.fill({y < limit.y ? limit.x : 0, y}, bounds.right, true);

    std::vector<Room> rooms;
    for (const int radius : closing_radii) {
        BitRaster spaces = sheltered & ~blocked & ~reach_of_square(blocked, in_bits(radius));
        trim_eaves(spaces, blocked, in_bits(widest_eave));
        const BitRaster outdoors = ~(spaces | blocked);
        for (Point at; at.y < bounds.bottom; at = {0, at.y + 1}) {
            while ((at.x = spaces.find(at, bounds.right, true)) < bounds.right) {
                Space space(world, terrain, roofed, outdoors);
                spaces.take_region(at, [&](Point first, int end) { space.add(first, end); });
                std::optional<Room> room = space.as_room(radius != closing_radii.front());
                if (!room) continue;
                for (const auto& [first, end] : room->runs) blocked.fill(first, end, true);
                rooms.push_back(std::move(*room));
            }
        }
    }
    return rooms;
}

}  // namespace scree

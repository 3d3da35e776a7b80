#pragma once

#include "sim/flow/network.hpp"
#include "sim/push_in_place.hpp"

namespace scree::flow {

/// An atom while it is being carried. Most liquid is no more than this; any other waits whole as cargo.
struct Parcel {
    static constexpr std::uint8_t is_cargo =
        UINT8_MAX;  ///< in place of a shade; `heat` is then its place there

    std::int16_t speed_x = 0;
    std::int16_t speed_y = 0;
    MaterialId material = empty_id;  ///< of a liquid; what only drifts with one has none here
    std::uint8_t shade = 0;
    Heat heat = 0;

    Vec2 velocity() const { return Current{speed_x, speed_y}.velocity(); }
};

/// What stands for an atom while its cell is being found. It is one word, since reading a word that was just
/// written in parts stalls.
class Mover {
public:
    Mover() = default;
    explicit Mover(int parcel, Point lead = {})
        : bits_(std::uint64_t{static_cast<std::uint32_t>(parcel)} << 32 |
                std::uint64_t{static_cast<std::uint16_t>(lead.y)} << 16 | static_cast<std::uint16_t>(lead.x)) {}

    int parcel() const { return static_cast<int>(bits_ >> 32); }
    Point lead() const { return {static_cast<std::int16_t>(bits_), static_cast<std::int16_t>(bits_ >> 16)}; }
    Mover with_lead(Point lead) const { return Mover(parcel(), lead); }

private:
    std::uint64_t bits_ = 0;
};

/// A mover that has yet to find a cell of its own.
struct Spare {
    Point cell;
    Mover mover;
};

/// The new speeds of a tile's atoms along one axis, before they have moved.
struct SpeedPlane : std::array<std::int16_t, chunk_area> {
    void write(Point corner, const Block<std::int16_t>& block) {
        for (int y = 0; y < block_size; ++y)
            std::copy_n(&block[y * block_size], block_size, row(corner.y + y) + corner.x);
    }
    std::int16_t* row(int y) { return data() + y * chunk_size; }
    const std::int16_t* row(int y) const { return data() + y * chunk_size; }
};

/// Where the atoms of one tile are laid out anew.
struct Tray {
    Tile* tile = nullptr;
    int first_parcel = 0;  ///< it has one for each cell, block by block
    bool moves = false;    ///< otherwise it only offers its air

    MaskSquare loaded;  ///< the cells whose atoms have been picked up
    MaskSquare blocked;
    MaskSquare cleared;    ///< were empty, or have been picked up
    MaskSquare submerged;  ///< were not beside the air
    MaskSquare deep;       ///< should be submerged after the move, so a vacancy there is a gap
    MaskSquare taken;
    MaskSquare bulk;     ///< taken, by atoms that stay and have no movers
    MaskSquare alike;    ///< spares and gaps here can be paired through the bulk
    MaskSquare flooded;  ///< these two are for `spill`
    MaskSquare crowded;
    int longest_wait = 1;                  ///< of the particles that it has taken in
    std::array<Mover, chunk_area> movers;  ///< for the rest of `taken`
    std::array<SpeedPlane, 2> speeds;      ///< if it moves, for the bulk to draw on

    std::array<Side, blocks_across * blocks_across> exits;  ///< for each block, the way to a surface

    std::vector<Atom> cargo;
    std::vector<Spare> leaving;
    std::vector<Spare> spares;
    std::vector<PlacedAtom> evicted;  ///< gas and the like, whose cells have been taken

    Mask vacancies(int y) const { return ~(taken[y] | blocked[y]); }
    Mask gaps(int y) const { return deep[y] & vacancies(y); }
    Mover& mover(Point local) { return movers[local.y * chunk_size + local.x]; }

    /// A spare is left if the cell is taken.
    void put(Point cell, Mover arrival) {
        const Point local = within_chunk(cell);
        if (has_bit(taken[local.y], local.x)) return push_in_place(spares, {cell, arrival});
        taken[local.y] |= bit(local.x);
        mover(local) = arrival;
    }
};

/// A column of trays.
using Strip = std::span<Tray* const>;

/// The trays of the tiles in which liquid moves, and of those around them. Everything else is blocked.
class Board {
public:
    explicit Board(Tiles& tiles) : tiles_(tiles) {}

    void lay_out(const Network& network);
    /// By column and then row.
    std::span<Tray* const> trays() const { return trays_; }
    Tiles& tiles() const { return tiles_; }
    std::size_t strip_count() const { return strips_.size(); }

    /// Calls `job` with each strip and its index, on threads. It may use the strips on both sides too.
    void for_each_strip(Workers& workers, Dice& dice, const std::function<void(Strip, std::size_t)>& job) const;

    Tray* find(Point chunk) const { return by_position_.at(chunk - corner_); }

    /// The 64 cells from `start` on, in what `row_of` gives for a tray and a row.
    Mask row_from(Point start, Mask off_board, auto row_of) const {
        const Point local = within_chunk(start);
        const auto row_in = [&](Point chunk) {
            const Tray* tray = find(chunk);
            return tray != nullptr ? row_of(*tray, local.y) : off_board;
        };
        const Mask first = row_in(chunk_of(start)) >> local.x;
        return local.x == 0 ? first : first | row_in(chunk_of(start) + Point{1, 0}) << (chunk_size - local.x);
    }

    Parcel& parcel(Mover mover) { return parcels_[mover.parcel()]; }
    const Parcel& parcel(Mover mover) const { return parcels_[mover.parcel()]; }
    /// For an atom that comes from no tray.
    Mover add_stray(const Atom& atom, Vec2 velocity);
    Atom atom_of(Mover mover) const;

    bool is_blocked(Point cell) const {
        const Tray* tray = find(chunk_of(cell));
        return tray == nullptr || has_bit(tray->blocked[within_chunk(cell).y], within_chunk(cell).x);
    }

private:
    /// Among the parcels.
    std::size_t first_stray() const { return trays_.size() * chunk_area; }

    Tiles& tiles_;
    std::deque<Tray> stock_;
    std::vector<Tray*> trays_;
    std::vector<Strip> strips_;
    Point corner_;  ///< of the box around the trays, in chunks
    Raster<Tray*> by_position_;
    std::vector<Parcel> parcels_;
    std::vector<Atom> strays_;
};

/// Picks up the atoms of a tray's flowing pools, gives them their new velocities, and puts each where its step
/// ends.
void advect(const World& world, Board& board, Tray& tray, Network& network);

/// Finds cells for a tray's spares, as far as that can be done within it. Threads can do this for all at once.
void mend_within(const Board& board, Tray& tray, Dice dice);
/// Finds cells for all other spares, and closes the gaps. Returns the spares for which there is no space.
std::vector<Spare> mend_across(const Board& board, Dice dice, Workers& workers);
/// Its last resort, whose cost does not grow with their number: straight to any edge of their liquid.
std::vector<Spare> spill(const Board& board, std::vector<Spare> spares);

/// Between liquid and air, before `unload`. `way` is -1 or 1, and settles ties.
void smooth_surface(const Board& board, Tray& tray, int way);
/// Between liquids, after it.
void smooth_interfaces(World& world, const Tray& tray, int way);

/// Writes a tray's movers to the grid.
void unload(World& world, const Board& board, Tray& tray);
/// Finds new cells for what the trays have evicted.
void rehouse_evicted(World& world, const Board& board, Workers& workers);

}  // namespace scree::flow

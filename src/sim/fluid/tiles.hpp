#pragma once

// A tile is a chunk as the liquid and the sealed air see it: a set of masks that sort its cells into wall,
// liquid and air.

#include <memory>
#include <span>
#include <utility>
#include <vector>
#include "scree/base/workers.hpp"
#include "scree/sim/access.hpp"
#include "sim/sides.hpp"

namespace scree::fluid {

using namespace sided;

inline constexpr int none = -1;
/// Fewer chunks than this are not worth a second thread.
inline constexpr std::size_t tiles_worth_sharing = 6;

/// Names a connected space of air.
using AirId = int;
inline constexpr AirId sky = 0;

/// What liquid sees of one chunk, for one tick. Each cell is in just one of the first four masks.
struct Tile {
    MaskSquare wall;    ///< solids, and grains that stand on them
    MaskSquare liquid;  ///< but for what the fall phase is dropping
    MaskSquare adrift;  ///< grains that are afloat or sinking, and swimmers
    MaskSquare air;     ///< empty, gas, and what flies or falls through those

    MaskSquare pores;   ///< what air passes besides: grains at rest, what is burning, and films
    MaskSquare vacant;  ///< empty, or gas
    MaskSquare empty;
    MaskSquare flowing;  ///< liquid that is awake
    MaskSquare bodies;   ///< walls that are atoms of a rigid body

    MaskSquare open_sky;  ///< air that is known to be; so is any that is not sealed
    MaskSquare sealed;    ///< air in pockets and bubbles
    MaskSquare bubbles;
    MaskSquare standing;  ///< in a wet tile, the wet cells that are stacked on a wall
    MaskSquare marked;    ///< scratch; whatever marks it clears it again

    /// For sealed air, its id. The leveller numbers liquid here too.
    alignas(64) std::array<int, chunk_area> labels;

    Point position;
    int index = -1;                 ///< among the wet tiles and then their shores; the rest have none
    bool is_wet = false;            ///< its liquid is simulated in this tick
    std::array<Tile*, 4> beside{};  ///< for a wet tile

    Point origin() const { return position * chunk_size; }
    Mask passable(int y) const { return air[y] | pores[y]; }
    Mask wet_row(int y) const { return liquid[y] | adrift[y] | bubbles[y]; }
    int& label(Point local) { return labels[local.y * chunk_size + local.x]; }
    AirId air_at(Point local) const {
        return has_bit(sealed[local.y], local.x) ? labels[local.y * chunk_size + local.x] : sky;
    }

    /// The cells of a row whose neighbor on a side is in a mask.
    Mask next_to(MaskSquare Tile::* mask, Side side, int y) const {
        const MaskSquare& own = this->*mask;
        const MaskSquare& other = beside[side]->*mask;
        switch (side) {
            case up: return y > 0 ? own[y - 1] : other[last_in_chunk];
            case left: return own[y] << 1 | other[y] >> last_in_chunk;
            case right: return own[y] >> 1 | other[y] << last_in_chunk;
            default: return y < last_in_chunk ? own[y + 1] : other[0];
        }
    }

    /// The cells that share a side with any that `row_of` gives for a tile and a row.
    MaskSquare bordering(auto row_of) const {
        std::array<Mask, chunk_size + 2> own;
        own.front() = row_of(*beside[up], last_in_chunk);
        own.back() = row_of(*beside[down], 0);
        for (int y = 0; y < chunk_size; ++y) own[y + 1] = row_of(*this, y);
        MaskSquare cells;
        for (int y = 0; y < chunk_size; ++y)
            cells[y] = own[y] | own[y + 1] << 1 | own[y + 1] >> 1 | own[y + 2] |
                       row_of(*beside[left], y) >> last_in_chunk | row_of(*beside[right], y) << last_in_chunk;
        return cells;
    }
};

/// Fills in a tile's masks up to `bodies`, and clears the next four.
void classify(const Matter& matter, Tile& tile);
bool has_solids(const Matter& matter, const Chunk& chunk);
/// The cells of a chunk that have a material.
MaskSquare cells_of(const Chunk& chunk, MaterialId material);

/// Gives some cells of a row a label.
void set_labels(Tile& tile, int y, Mask cells, int label);
/// Those of some cells of a row that have a label.
Mask find_label(const Tile& tile, int y, Mask cells, int label);

/// Atoms that may make sealed air beside them differ from the open air.
struct PressureSources {
    MaskSquare heated{};  ///< well above or below a room's temperature
    MaskSquare fresh{};   ///< gas
};
PressureSources find_pressure_sources(const Matter& matter, const Chunk& chunk);

/// Whether the awake rows of a chunk have liquid, or grains that rest on liquid.
bool has_awake_liquid(const CellAccess& world, const Chunk& chunk);
/// A cell at which a layer of liquid lies over a lighter one, if there is any. Both must be as thick as a
/// block, since the flow cannot overturn thinner layers. Levelling sorts those.
std::optional<Point> find_inversion(const Chunk& chunk, const Tile& tile);
/// Whether any atom of a chunk moves at more than about this many cells a tick along an axis.
bool has_fast_liquid(const Chunk& chunk, float speed);

/// The chunks that the liquid and the sealed air work on in one tick.
class Tiles {
public:
    explicit Tiles(Matter& matter);

    /// Forgets every tile, for a new tick.
    void clear();
    /// Classifies those of these chunks that have no tile yet.
    void add_all(std::span<const Point> chunks, Workers& workers);
    /// Lists the tiles whose liquid is simulated, and those around them. Liquid in the latter becomes a wall.
    void choose_wet(std::vector<Tile*> wet, Workers& workers);

    /// By column and then row.
    std::span<Tile* const> wet() const { return std::span(listed_).first(wet_count_); }
    /// The wet tiles, and then the others that are around them.
    std::span<Tile* const> listed() const { return listed_; }

    /// Whether there can be a tile there: the world has a ring of chunks around it.
    bool covers(Point chunk) const { return by_position_.bounds().contains(chunk + ring); }
    /// Classifies the chunk if need be, so only one thread may call it.
    Tile& at(Point chunk);
    /// Null if nothing has asked for it.
    Tile* find(Point chunk) const { return by_position_[chunk + ring]; }

private:
    static constexpr Point ring{1, 1};

    Tile& add(Point chunk);

    Matter& matter_;
    std::vector<std::unique_ptr<Tile>> stock_;
    std::size_t used_ = 0;
    Raster<Tile*> by_position_;
    std::vector<Tile*> listed_;
    std::size_t wet_count_ = 0;
};

}  // namespace scree::fluid

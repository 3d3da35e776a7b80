#pragma once

#include <map>

#include "render/rooms/terrain_masks.hpp"

namespace scree {

/// Remembers where there has just been a fire, a blast or a break. A room that is lost there leaves a ruin,
/// while one that is only erased does not.
class RecentDamage {
public:
    void clear() { ages_.clear(); }
    void note(const Event& event);
    void age(float ticks);
    bool empty() const { return ages_.empty(); }
    bool is_near(Point cell) const { return ages_.contains(key_of(chunk_of(cell))); }

private:
    static constexpr float longest_memory = 60;  ///< in ticks

    static std::pair<int, int> key_of(Point chunk) { return {chunk.x, chunk.y}; }

    /// The ticks since the last damage in or beside each chunk.
    std::map<std::pair<int, int>, float> ages_;
};

/// Returns the part of some back walls that still stands when their rooms are gone. That is what lies under a
/// ceiling, and a ragged buttress beside each wall or heap, which widens downward.
BitRaster standing_part(const BitRaster& lost, const TerrainMasks& terrain);

}  // namespace scree

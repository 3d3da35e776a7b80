#include "render/rooms/back_walls.hpp"

#include <cstring>

#include "render/rooms/rooms.hpp"

namespace scree {

Rect BackWalls::update(const World& world, const AtomTexture& atoms, float ticks) {
    constexpr float ticks_between_updates = 6;
    // Rooms are looked for up to `margin` chunks beside and below the view, and `margin_above` chunks above it.
    constexpr int margin = 3;
    constexpr int margin_above = 12;
    const Point size = atoms.texture().size();
    const bool is_reframed = cells_ != atoms.cells() || shown_.size() != size;
    if (is_reframed) reframe(atoms);
    damage_.age(ticks);
    ticks_waited_ += ticks;
    has_time_passed_ = has_time_passed_ || ticks > 0;
    const bool is_due = ticks_waited_ >= ticks_between_updates;
    if (!is_reframed && ticks > 0 && !is_due) return {};
    if (is_due) ticks_waited_ = 0;

    Rect chunks = chunks_of(cells_).grown(margin);
    chunks.top -= margin_above - margin;
    chunks = chunks.clipped_to(chunks_of(world.grid.bounds()));
    const bool has_changed = terrain_.update(world, chunks, atoms.cells_per_texel()) || is_reframed;
    if (has_changed) {
        wanted_ = Raster<AtomTexel>(size);
        paint_rooms(world);
        paint_ruins();
    }
    const bool is_edited = !std::exchange(has_time_passed_, false) && has_changed;
    if (is_reframed || is_edited) {
        shown_ = wanted_;
        texture_.resize(size);
        texture_.upload(shown_.bounds(), shown_.values().data());
        return shown_.bounds();
    }
    const Rect changed = has_changed || (is_crumbling_ && is_due) ? show(is_due) : Rect{};
    if (!changed.empty()) texture_.upload({0, changed.top, size.x, changed.bottom}, &shown_[{0, changed.top}]);
    return changed;
}

void BackWalls::reframe(const AtomTexture& atoms) {
    const Raster<AtomTexel> before = std::exchange(shown_, Raster<AtomTexel>(atoms.texture().size()));
    const Rect cells_before = std::exchange(cells_, atoms.cells());
    if (!has_ruins_) return;
    const int stride_before = terrain_.stride();
    shown_.bounds().for_each([&](Point texel) {
        const Point cell = cells_.corner() + texel * atoms.cells_per_texel();
        if (!cells_before.contains(cell)) return;
        const Point within = cell - cells_before.corner();
        shown_[texel] = before.at({within.x / stride_before, within.y / stride_before});
    });
}

void BackWalls::paint_ruins() {
    if (!std::exchange(has_ruins_, false) && damage_.empty()) return;
    const Point corner = terrain_.bit_of(cells_.corner());
    const Rect texels = shown_.bounds();
    BitRaster lost(terrain_.walls.bounds().size());
    BitRaster ruined = lost;
    std::vector<Point> candidates;
    texels.for_each([&](Point texel) {
        const Point bit = corner + texel;
        if (shown_[texel][3] == 0 || wanted_[texel][3] != 0 || !lost.bounds().contains(bit)) return;
        const bool is_ruin = (shown_[texel][3] & ruin_flag) != 0;
        if (!is_ruin && !damage_.is_near(terrain_.cell_of(bit))) return;
        (is_ruin ? ruined : lost).fill(bit, bit.x + 1, true);
        candidates.push_back(texel);
    });
    if (candidates.empty()) return;
    // The wall of a flue or of a narrow gap would only leave a strip.
    const Point half_narrowest{6 / terrain_.stride(), 0};
    const BitRaster wide = (~(~lost).dilated(half_narrowest)).dilated(half_narrowest);
    const BitRaster standing = standing_part(wide | ruined, terrain_);
    for (const Point texel : candidates) {
        if (!standing.has(corner + texel)) continue;
        wanted_[texel] = shown_[texel];
        wanted_[texel][3] = static_cast<std::uint8_t>((shown_[texel][3] & ~sun_flag) | ruin_flag);
        has_ruins_ = true;
    }
}

void BackWalls::paint_rooms(const World& world) {
    const std::vector<Room> rooms = find_rooms(world, terrain_);
    if (rooms.empty()) return;
    const BitRaster sunlit = terrain_.opaque.sunlit();
    const Point corner = terrain_.bit_of(cells_.corner());
    for (const Room& room : rooms) {
        // The low bits of the color are dropped, or every speck of soot would have the whole wall drawn again.
        const auto coarse = [](int channel) { return static_cast<std::uint8_t>(channel | 7); };
        const AtomTexel texel{coarse(room.color.red), coarse(room.color.green), coarse(room.color.blue),
                              static_cast<std::uint8_t>(wall_flag | static_cast<int>(room.pattern))};
        const auto paint = [&](Point bit) {
            if (!wanted_.bounds().contains(bit - corner)) return;
            wanted_[bit - corner] = texel;
            if (sunlit.has(bit)) wanted_[bit - corner][3] |= sun_flag;
        };
        for (const auto& [first, end] : room.runs) {
            if (first.y < corner.y || first.y >= corner.y + wanted_.size().y) continue;
            for (Point bit = first; bit.x < end; ++bit.x) {
                paint(bit);
                // The wall goes on a little behind a heap, which may have slid away before the next update.
                for (Point under = bit + below; under.y < bit.y + 8 && terrain_.grains.has(under); ++under.y)
                    paint(under);
            }
        }
    }
}

Rect BackWalls::show(bool crumbles) {
    // The top of a wall comes down faster and faster, about as the building around it falls.
    constexpr int acceleration = 4;
    constexpr int raggedness = 7;
    const Point size = shown_.size();
    std::vector<int> losses(size.x);
    for (int x = 0; crumbles && x < size.x; ++x)
        losses[x] = x % 4 == 0 ? acceleration * steps_crumbled_ + random_.pick(raggedness) : losses[x - 1];
    std::optional<Rect> changed;
    is_crumbling_ = false;
    for (int y = 0; y < size.y; ++y) {
        if (std::memcmp(&shown_[{0, y}], &wanted_[{0, y}], size.x * sizeof(AtomTexel)) == 0) continue;
        for (Point at{0, y}; at.x < size.x; ++at.x) {
            if (shown_[at] == wanted_[at]) continue;
            if (wanted_[at][3] == 0 && losses[at.x]-- <= 0) {
                is_crumbling_ = true;
                continue;
            }
            shown_[at] = wanted_[at];
            changed = changed ? changed->joined(Rect::sized(at, {1, 1})) : Rect::sized(at, {1, 1});
        }
    }
    steps_crumbled_ = is_crumbling_ ? steps_crumbled_ + (crumbles ? 1 : 0) : 0;
    return changed.value_or(Rect{});
}

}  // namespace scree

#pragma once

// The two kinds of solids that a model can be made of, and the loads that lie on them.

#include <optional>

#include "scree/stress/stress.hpp"
#include "scree/world/chunk_map.hpp"
#include "scree/world/pressures.hpp"
#include "stress/model.hpp"

namespace scree::stress {

/// Finds what fluids and grains do to the open faces of solids.
class SurfaceLoads {
public:
    explicit SurfaceLoads(const LoadSources& sources)
        : sources_(sources), pressures_(sources.matter, sources.air, sources.liquid) {}

    /// The force on a face that looks in the direction `outward`, into the cell `beyond`.
    Vec2 force_from(Point beyond, Vec2 outward);

private:
    bool is_open_fluid(Point cell) const;
    float pressure_in(Point cell);
    float weight_of_grains_from(Point cell) const;

    LoadSources sources_;
    Pressures pressures_;
};

/// The terrain. Whatever is indestructible is fixed, and so are the world's edge and thick ground.
class TerrainSolids final : public Solids {
public:
    /// With `damage`, the cells that have been lost are put back.
    explicit TerrainSolids(const LoadSources& sources, const StructureState* damage = nullptr);

    Block read(Point block) override;
    bool is_bedded(Point cell) const override { return sources_.matter.stands_on_grains(cell); }
    Vec2 force_on_face(Point cell, Point outward) override {
        return surface_.force_from(cell + outward, to_vec(outward));
    }

    /// Whether a block may have elements. This is quicker than reading it.
    bool has_solids(Point block) { return survey(block).solid != 0 && !is_ground(block); }
    /// Adds the weight and the point loads to a model of this terrain, and solves it.
    void load_and_solve(Model& model) const;
    int blocks_surveyed() const { return blocks_surveyed_; }

private:
    /// What the cells of a block hold.
    struct Survey {
        bool is_known = false;
        bool has_grains = false;
        std::optional<bool> is_ground;
        Mask solid = 0;
        Mask fixed = 0;

        bool is_full() const { return (solid | fixed) == all_bits; }
    };

    Survey& survey(Point block);
    bool is_ground(Point block);
    bool is_in_full_square(Point block);
    bool leads_to_support(Point block, Point way);

    LoadSources sources_;
    const StructureState* damage_;
    SurfaceLoads surface_;
    Rect blocks_;
    Survey beyond_edge_{.is_known = true, .is_ground = true, .fixed = all_bits};
    ChunkMap<std::array<Survey, stress_block::area>> surveys_;
    int blocks_surveyed_ = 0;
};

/// One body, in the frame of its bitmap.
class BodySolids final : public Solids {
public:
    BodySolids(const LoadSources& sources, const Body& body)
        : sources_(sources), body_(body), surface_(sources), turn_(direction_at(body.motion.angle)) {}

    Block read(Point block) override;
    bool is_bedded(Point /*cell*/) const override { return false; }
    Vec2 force_on_face(Point cell, Point outward) override;

    /// Fills an empty model with the body and its loads, and solves it. Returns false if the body is too large.
    bool load_and_solve(Model& model) const;

private:
    Vec2 to_bitmap(Vec2 direction) const { return rotated(direction, Vec2{turn_.x, -turn_.y}); }

    LoadSources sources_;
    const Body& body_;
    SurfaceLoads surface_;
    Vec2 turn_;
};

}  // namespace scree::stress

#include "render/lighting.hpp"

namespace scree {

void Lighting::update(const RenderContext& context, const gl::Texture& flames, const gl::Texture& backdrop,
                      bool is_urgent) {
    const bool is_full = context.style().quality == Quality::Full;
    const int most_blocks = is_full ? 40'000 : 16'000;
    const Point texels = context.atoms.texture().size();
    int block = 4;
    while (texels.x * texels.y > most_blocks * block * block) block *= 2;

    // A cascade's texture is divided into tiles, one for each group of directions. The size is padded to a
    // multiple of the largest number of tiles along a side.
    const int tiles = 1 << (cascades_.size() - 1);
    const auto padded = [&](int length) { return (length + block * tiles - 1) / (block * tiles) * tiles; };
    const Point size{padded(texels.x), padded(texels.y)};
    scale_ = {1 / static_cast<float>(size.x * block), 1 / static_cast<float>(size.y * block)};
    const bool does_all = is_full || is_urgent || scene_.size() != size;

    // Unless all passes run at once, one update of the lighting is spread over four frames.
    const auto is_due = [&, turn = ++frames_ % 4](int part) { return does_all || turn == part; };
    if (is_due(0)) {
        reduce_to_blocks(context, flames, backdrop, size, block);
        cast(context, 3, size, block);
    }
    if (is_due(1)) cast(context, 2, size, block);
    if (is_due(2)) {
        cast(context, 1, size, block);
        cast(context, 0, size, block);
        bounce(context, size);
    }
    if (is_due(3)) spread_to_cells(context, backdrop, size, block);
}

void Lighting::reduce_to_blocks(const RenderContext& context, const gl::Texture& flames,
                                const gl::Texture& backdrop, Point size, int block) {
    context.start(emit_, size, std::array{&blocks_, &facings_});
    emit_.set("colors", context.colors, RenderContext::first_free_unit);
    emit_.set("block", static_cast<float>(block));
    RenderContext::fill(Rect::sized({}, size));

    context.start(release_, size, scene_);
    release_.set("blocks", blocks_, RenderContext::first_free_unit);
    release_.set("facings", facings_, RenderContext::first_free_unit + 1);
    release_.set("flames", flames, RenderContext::first_free_unit + 2);
    release_.set("backdrop", backdrop, RenderContext::first_free_unit + 3);
    release_.set("block", static_cast<float>(block));
    RenderContext::fill(Rect::sized({}, size));
    scene_.generate_mipmaps();
}

void Lighting::bounce(const RenderContext& context, Point size) {
    for (const int pass : {0, 1}) {
        context.start(bounce_, size, bounced_[pass]);
        bounce_.set("source", pass == 0 ? cascades_.front() : bounced_.front(), RenderContext::first_free_unit);
        bounce_.set("direct", cascades_.front(), RenderContext::first_free_unit + 1);
        bounce_.set("scene", scene_, RenderContext::first_free_unit + 2);
        bounce_.set("axis", Point{pass, 1 - pass});
        bounce_.set("is_last", static_cast<float>(pass));
        RenderContext::fill(Rect::sized({}, size));
    }
}

void Lighting::spread_to_cells(const RenderContext& context, const gl::Texture& backdrop, Point size,
                               int block) {
    int unit = RenderContext::first_free_unit;
    context.start(seep_, size, seeped_);
    seep_.set("probes", bounced_.back(), unit++);
    seep_.set("scene", scene_, unit++);
    RenderContext::fill(Rect::sized({}, size));

    context.start(gather_, context.half_size(), gathered_);
    gather_.set("probes", bounced_.back(), unit++);
    gather_.set("scene", scene_, unit++);
    gather_.set("seeped", seeped_, unit++);
    gather_.set("backdrop", backdrop, unit++);
    gather_.set("colors", context.colors, unit);
    gather_.set("block", static_cast<float>(block));
    RenderContext::fill(Rect::sized({}, gathered_.size()));
}

void Lighting::cast(const RenderContext& context, int level, Point size, int block) {
    const bool is_last = level + 1 == std::ssize(cascades_);
    context.start(cascade_, size, cascades_[level]);
    cascade_.set("scene", scene_, RenderContext::first_free_unit);
    cascade_.set("farther", is_last ? scene_ : cascades_[level + 1], RenderContext::first_free_unit + 1);
    cascade_.set("cascade_size", to_vec(size));
    cascade_.set("level", static_cast<float>(level));
    // Long rays read a coarser mipmap of the scene, in which a lamp and a thin wall beside it run together.
    const int first_coarse_level = context.style().quality == Quality::Full ? 3 : 2;
    cascade_.set("detail", static_cast<float>(std::max(0, level + 1 - first_coarse_level)));
    cascade_.set("is_last", is_last ? 1.0F : 0.0F);
    cascade_.set("block_cells", static_cast<float>(block * context.atoms.cells_per_texel()));
    RenderContext::fill(Rect::sized({}, size));
}

}  // namespace scree

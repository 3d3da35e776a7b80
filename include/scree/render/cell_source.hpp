#pragma once

#include "scree/render/view_mode.hpp"

namespace scree {

namespace gl {
class Texture;
}

/// A source of cells that are on the GPU already. The renderer draws these in place of the world's own.
class CellSource {
public:
    CellSource() = default;
    virtual ~CellSource() = default;
    CellSource(const CellSource&) = delete;
    CellSource& operator=(const CellSource&) = delete;

    /// Fills an integer texture from every `stride`-th cell, starting at `corner`. It writes atoms, or if
    /// `legend` is not null, their temperatures as levels of that legend.
    virtual void fill(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const = 0;
};

}  // namespace scree

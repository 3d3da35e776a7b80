#pragma once

#include "scree/render/view_mode.hpp"

namespace scree {

namespace gl {
class Texture;
}

/// Cells that are on the GPU already, and are drawn in place of the world's own.
class CellSource {
public:
    CellSource() = default;
    virtual ~CellSource() = default;
    CellSource(const CellSource&) = delete;
    CellSource& operator=(const CellSource&) = delete;

    /// Fills a texture of integers from every `stride`-th cell: with atoms, or with their temperatures as
    /// levels of a legend.
    virtual void fill(const gl::Texture& texture, Point corner, int stride, const Legend* legend) const = 0;
};

}  // namespace scree

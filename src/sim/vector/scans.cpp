#include "sim/vector/scans.hpp"

#include "sim/vector/targets.hpp"

// Highway includes this file again for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/vector/scans.cpp"
#include <hwy/foreach_target.h>

#include "sim/vector/cell_rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

Mask at_least(const std::uint8_t* row, std::uint8_t least) {
    return ~rows::less_than(row, least);
}

Mask in_set(const std::uint8_t* row, const MaterialSet& set) {
    return rows::among(row, set);
}

std::uint8_t largest_in_plane(const std::uint8_t* plane, std::uint8_t shift) {
    return largest_in_rows(plane, chunk_size, shift);
}

}  // namespace
}  // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(at_least);
HWY_EXPORT(in_set);
HWY_EXPORT(largest_in_plane);

Mask materials_from(const Cells& cells, int y, MaterialId first) {
    return HWY_DYNAMIC_DISPATCH(at_least)(cells.row(material_plane, y), first);
}

Mask materials_among(const Cells& cells, int y, const MaterialSet& set) {
    return HWY_DYNAMIC_DISPATCH(in_set)(cells.row(material_plane, y), set);
}

std::uint8_t largest_byte(const Cells& cells, int plane, std::uint8_t shift) {
    return HWY_DYNAMIC_DISPATCH(largest_in_plane)(cells.row(plane, 0), shift);
}

}  // namespace scree
#endif

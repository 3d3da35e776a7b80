#include "files/saves/heat_coding.hpp"

namespace scree {
namespace {

/// Predicts an atom's heat from its neighbors of the same material, as left + up - corner. That is exact for a
/// linear gradient. If one of the three is missing, it uses the left or else the upper neighbor.
int predicted_heat(const Raster<Atom>& atoms, Point cell) {
    const auto heat_at = [&](Point offset) {
        const Point other = cell + offset;
        const bool is_alike = other.x >= 0 && other.y >= 0 && atoms[other].material == atoms[cell].material;
        return is_alike ? std::optional<int>(atoms[other].heat) : std::nullopt;
    };
    const std::optional<int> left = heat_at({-1, 0});
    const std::optional<int> up = heat_at({0, -1});
    const std::optional<int> corner = heat_at({-1, -1});
    return left && up && corner ? *left + *up - *corner : left.value_or(up.value_or(0));
}

}  // namespace

// Differences wrap around at 16 bits. Zigzag coding numbers them 0, -1, 1, -2 and so on, so that the high byte
// of a small one is zero.

void encode_heat(Raster<Atom>& atoms) {
    // The scan runs backward, so that each atom is predicted from neighbors that have not been encoded yet.
    for (int y = atoms.size().y - 1; y >= 0; --y)
        for (int x = atoms.size().x - 1; x >= 0; --x) {
            Heat& heat = atoms[{x, y}].heat;
            const auto difference = static_cast<Heat>(heat - predicted_heat(atoms, {x, y}));
            heat = static_cast<Heat>(difference < 0 ? -2 * difference - 1 : 2 * difference);
        }
}

void decode_heat(Raster<Atom>& atoms) {
    atoms.bounds().for_each([&](Point cell) {
        const int zigzag = static_cast<std::uint16_t>(atoms[cell].heat);
        atoms[cell].heat =
            static_cast<Heat>(predicted_heat(atoms, cell) + (zigzag % 2 == 1 ? -(zigzag + 1) / 2 : zigzag / 2));
    });
}

}  // namespace scree

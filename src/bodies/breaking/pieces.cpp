#include "bodies/breaking/pieces.hpp"

#include <algorithm>

#include "bodies/physics/cover.hpp"
#include "bodies/tuning.hpp"
#include "scree/base/generic.hpp"
#include "scree/world/body.hpp"

namespace scree {
namespace {

/// Merges into the first piece each later piece that is wedged in it.
void absorb_wedged(std::span<Piece> pieces) {
    Piece& host = pieces.front();
    const Rect box = box_around(host);
    const auto is_near = [&](const Piece& piece) { return !piece.empty() && box.contains(piece.front()); };
    const auto is_near_crumb = [&](const Piece& piece) {
        return is_near(piece) && piece.size() < Body::fewest_atoms;
    };
    if (std::ranges::none_of(pieces.subspan(1), is_near)) return;
    Bitmap shape(box.size());
    for (const Point cell : host) shape[cell - box.corner()] = 1;
    const Cover cover(shape);
    // A crumb that came loose in one of the host's narrow gaps would land there as terrain, and pin the host.
    const Bitmap closed_shape = std::ranges::any_of(pieces.subspan(1), is_near_crumb)
                                    ? with_gaps_closed(shape, tuning::shapes::widest_closing)
                                    : Bitmap();
    for (Piece& piece : pieces.subspan(1)) {
        if (!is_near(piece)) continue;
        const auto wedged = std::ranges::count_if(piece, [&](Point cell) {
            const Point local = cell - box.corner();
            return cover.fills_in(local) || (piece.size() < Body::fewest_atoms && closed_shape.at(local) != 0);
        });
        if (wedged * tuning::shapes::cells_per_wedged_cell < std::ssize(piece)) continue;
        append(host, piece);
        piece.clear();
    }
}

}  // namespace

std::vector<Piece> free_pieces(const Bitmap& shape) {
    std::vector<Piece> pieces = connected_pieces(shape);
    std::ranges::stable_sort(pieces, std::greater(), &Piece::size);
    for (std::size_t host = 0; host + 1 < pieces.size(); ++host)
        if (pieces[host].size() >= tuning::shapes::smallest_host)
            absorb_wedged(std::span(pieces).subspan(host));
    std::erase_if(pieces, [](const Piece& piece) { return piece.empty(); });
    return pieces;
}

}  // namespace scree

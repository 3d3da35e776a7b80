#include "sim/liquid/advection/steps.hpp"
#include "sim/push_in_place.hpp"

namespace scree::liquid {
namespace {

/// Rounding leaves a column under a roof, or beside a body, with an atom too many or too few. Both are settled
/// by one breadth-first search through the liquid. It gathers the leftovers that it meets, pairs atoms with
/// holes, and ends when none is left. The atoms on the way between a pair each shift by a cell, so nothing
/// jumps, and nothing passes a wall. What finds no partner goes to the air, or comes from there.
class Settler {
public:
    Settler(ScratchBuffer& buffer, Leftovers leftovers, Random random)
        : buffer_(buffer), map_(buffer.sources), leftovers_(std::move(leftovers)), random_(random) {
        std::ranges::stable_sort(leftovers_.atoms, {}, &Leftovers::Atom::cell);
        // A search clears its own marks, so they are all clear here.
        marks_.resize(map_.size());
    }

    std::vector<Leftovers::Atom> run() {
        open_holes_to_air();
        for (const Leftovers::Atom& atom : leftovers_.atoms) {
            if (map_[atom.cell] == Marker::wall)
                homeless_.push_back(atom);
            else
                marks_[atom.cell] |= has_atoms;
        }
        for (const Leftovers::Atom& atom : leftovers_.atoms)
            if ((marks_[atom.cell] & has_atoms) != 0) search_from(atom.cell);
        for (const int cell : leftovers_.holes)
            if (map_[cell] == Marker::hole) search_from(cell);
        return std::move(homeless_);
    }

private:
    enum Mark : std::uint8_t { is_seen = 1, has_atoms = 2 };

    using Step = Leftovers::Step;

    /// A leftover that the search has met and not yet settled. `source` is `hole` for a hole.
    struct Debt {
        int step;
        int source;
    };

    int beside(int cell, Side side) const { return buffer_.neighbor_of(cell, four_neighbors[side]); }

    /// A hole that touches the air is air, and so are the holes beside it that no liquid covers.
    void open_holes_to_air() {
        std::vector<int> opened;
        for (const int cell : leftovers_.holes)
            if (map_[cell] == Marker::hole &&
                std::ranges::any_of(sides, [&](Side side) { return map_[beside(cell, side)] == Marker::air; }))
                opened.push_back(cell);
        for (const int cell : opened) map_[cell] = Marker::air;
        for (std::size_t next = 0; next < opened.size(); ++next) {
            for (const Side side : {up, left, right}) {
                const int other = beside(opened[next], side);
                if (map_[other] != Marker::hole || map_[beside(other, up)] >= first_atom) continue;
                map_[other] = Marker::air;
                opened.push_back(other);
            }
        }
    }

    bool wants_room() const { return !debts_.empty() && debts_.back().source != Marker::hole; }
    bool wants_atoms() const { return !debts_.empty() && debts_.back().source == Marker::hole; }

    /// The cells from one step of the search to another, by way of their common ancestor.
    void find_path(int from, int to) {
        path_.clear();
        tail_.clear();
        while (from != to) {
            const bool climbs_from = steps_[from].distance >= steps_[to].distance;
            int& step = climbs_from ? from : to;
            (climbs_from ? path_ : tail_).push_back(steps_[step].cell);
            step = steps_[step].parent;
        }
        path_.push_back(steps_[from].cell);
        path_.insert(path_.end(), tail_.rbegin(), tail_.rend());
    }

    /// Puts `source` at the start of the path, and shifts the atoms on it toward its end, which is free.
    void shift_along_path(int source) {
        assert(!path_.empty() && map_[path_.back()] != Marker::wall);
        for (const int cell : path_)
            if (map_[cell] >= first_atom) std::swap(source, map_[cell]);
        map_[path_.back()] = source;
    }

    /// Settles the last debt with the air at the end of the path, which starts at that debt.
    void settle_with_air() {
        assert(!debts_.empty());
        const int source = debts_.back().source;
        debts_.pop_back();
        if (source == Marker::hole) std::ranges::reverse(path_);
        shift_along_path(source == Marker::hole ? Marker::air : source);
    }

    void meet(Debt debt) {
        if (debts_.empty() || (debt.source == Marker::hole) == wants_atoms()) return debts_.push_back(debt);
        Debt other = debts_.back();
        debts_.pop_back();
        if (debt.source == Marker::hole) std::swap(debt, other);
        find_path(debt.step, other.step);
        shift_along_path(debt.source);
    }

    /// Most liquid has air straight above it, which spares the search the whole way there. Each column is used
    /// once, so that many leftovers spread over the surface.
    void try_column(int step) {
        column_.clear();
        int cell = steps_[step].cell;
        // It leans by chance, or a steady source of leftovers would raise a spire over itself.
        const Side lean = random_.one_in(2) ? left : right;
        for (const int rows_to_a_step = 1 + random_.pick(steepest_column); map_[cell] >= first_atom;) {
            const bool leans =
                std::ssize(column_) % (rows_to_a_step + 1) == 0 && map_[beside(cell, lean)] >= first_atom;
            column_.push_back(cell = beside(cell, leans ? lean : up));
        }
        if (map_[cell] != Marker::air) return;
        find_path(debts_.back().step, step);
        append(path_, column_);
        settle_with_air();
    }

    void visit(int step) {
        const int cell = steps_[step].cell;
        if (map_[cell] == Marker::hole) meet({step, Marker::hole});
        if ((marks_[cell] & has_atoms) != 0) {
            // Air that is no part of this liquid may have leftovers of its own, from the other side of it.
            if (map_[cell] == Marker::air && step != 0) return;
            marks_[cell] ^= has_atoms;
            for (const Leftovers::Atom& atom :
                 std::ranges::equal_range(leftovers_.atoms, cell, {}, &Leftovers::Atom::cell))
                meet({step, atom.source});
        }
        if (debts_.empty()) return;
        if (map_[cell] == Marker::air) {
            find_path(debts_.back().step, step);
            settle_with_air();
        } else if (map_[cell] >= first_atom && steps_[step].distance >= reach_of_pairing &&
                   std::exchange(columns_[steps_[step].x], searches_) != searches_) {
            try_column(step);
        }
    }

    void search_from(int start) {
        ++searches_;
        steps_.assign(1, {start, 0, 0, buffer_.position_of(start).x + chunk_size});
        marks_[start] |= is_seen;
        const int first_way = random_.side();
        for (int step = 0; step < std::ssize(steps_); ++step) {
            visit(step);
            if (debts_.empty()) break;
            const Step from = steps_[step];
            if (map_[from.cell] == Marker::air) continue;
            const bool is_inside =
                Rect{1, 1, last_in_chunk, last_in_chunk}.contains(ScratchBuffer::local_of(from.cell));
            const auto reach = [&](Point way) __attribute__((always_inline)) {
                const int next =
                    is_inside ? from.cell + way.y * chunk_size + way.x : buffer_.neighbor_of(from.cell, way);
                if (map_[next] == Marker::wall || (marks_[next] & is_seen) != 0) return;
                marks_[next] |= is_seen;
                push_in_place(steps_, {next, step, from.distance + 1, from.x + way.x});
            };
            reach(above);
            reach({first_way, 0});
            reach({-first_way, 0});
            reach(below);
        }
        give_up();
        for (const Step& step : steps_) marks_[step.cell] &= has_atoms;
    }

    /// In liquid with no air, atoms take the place of empty bubbles, and holes become bubbles.
    void give_up() {
        for (int step = 0; step < std::ssize(steps_) && wants_room(); ++step) {
            if (!buffer_.is_in(&Tile::empty, map_[steps_[step].cell])) continue;
            map_[steps_[step].cell] = Marker::air;
            find_path(debts_.back().step, step);
            settle_with_air();
        }
        for (const auto [step, source] : debts_) {
            if (source == Marker::hole)
                map_[steps_[step].cell] = Marker::air;
            else
                homeless_.push_back({steps_[step].cell, source});
        }
        debts_.clear();
    }

    ScratchBuffer& buffer_;
    ScratchVector<int>& map_;
    std::vector<std::uint8_t>& marks_ = buffer_.marks;
    std::vector<Step>& steps_ = buffer_.steps;
    Leftovers leftovers_;
    Random random_;
    std::vector<Debt> debts_;  ///< all atoms, or all holes
    std::vector<int> path_;
    std::vector<int> tail_;
    std::vector<int> column_;
    /// By x, the last search that tried it.
    std::vector<int> columns_ = std::vector<int>(buffer_.pages().back()->tile->origin().x + 2 * chunk_size);
    int searches_ = 0;
    std::vector<Leftovers::Atom> homeless_;
};

}  // namespace

std::vector<Leftovers::Atom> settle_leftovers(ScratchBuffer& buffer, Leftovers leftovers, Random random) {
    return Settler(buffer, std::move(leftovers), random).run();
}

}  // namespace scree::liquid

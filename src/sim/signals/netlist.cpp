#include "sim/signals/netlist.hpp"

#include <algorithm>
#include <ranges>

#include "scree/base/batches.hpp"
#include "scree/base/disjoint_sets.hpp"

namespace scree::signals {
namespace {

/// The parts, or the touches, that make one job.
constexpr std::size_t parts_in_batch = 2048;

Site first_site(const Part::Share& share) {
    return share.sheet->sites[share.piece->cells.front()];
}

void read_state(Part& part) {
    const std::uint8_t first = first_site(part.shares.front()).state;
    part.for_each_site([&](const Sheet& sheet, Point cell) {
        const Site site = sheet.sites[cell];
        const Atom atom{.state = site.state};
        ++part.size;
        part.is_live = part.is_live || atom.mode() == Mode::Live;
        part.is_idle = part.is_idle || site.state == idle_state;
        part.is_even = part.is_even && site.state == first;
        // In worlds from the first release, a lamp that is not live may have a stage, which counted down as it
        // dimmed. That stage must not be taken for a jolt.
        const int stage = part.conducts && atom.mode() != Mode::Live ? 0 : atom.stage();
        part.is_even = part.is_even && stage == atom.stage();
        part.stage = std::max(part.stage, stage);
        part.staged += stage > 0 ? 1 : 0;
        part.open += site.is_open ? 1 : 0;
    });
}

/// The lists that say what a part is wired to.
enum Wiring : std::uint8_t { inputs, resets, feeds, partners };
constexpr std::array wiring_lists{&Part::inputs, &Part::resets, &Part::feeds, &Part::partners};

/// Calls `add(list, value)` for the lists of `part` that a contact belongs in: `other`, whose index is
/// `number`, may be its input, its reset, its partner or something that it powers.
void connect(const Part& part, const Part& other, int number, Touch::Kind kind, auto add) {
    const Behavior behavior = other.behavior();
    // A touch sensor does not power the body that presses it.
    const bool is_pressing =
        part.behavior() == Behavior::TouchSensor && other.body() != part.body() && other.body() != 0;
    if (part.is_feeder() && other.conducts && !is_pressing &&
        (kind != Touch::Kind::Corner || part.material->is_battery()))
        add(feeds, other.net);
    if (kind == Touch::Kind::Corner) return;

    if (is_gate(part.behavior()) && behavior == Behavior::Reset)
        add(resets, other.net);
    else if (is_gate(part.behavior()) && behavior != Behavior::Outlet &&
             (other.material->conducts || other.is_feeder()))
        add(inputs, other.net);
    if (part.material->is_appliance() && behavior == Behavior::Plug) add(inputs, other.net);
    if ((part.behavior() == Behavior::Outlet && is_gate(behavior)) ||
        (part.behavior() == Behavior::Pump && behavior == Behavior::Spout))
        add(partners, number);
}

/// Gives each part its net, by union-find over `touches`, which hold the indices of parts. Radios of one
/// material share a net.
void find_nets(std::vector<Part>& parts, std::span<const Touch> touches) {
    DisjointSets nets(parts.size());
    // A magnet does not power the iron that it holds.
    const auto holds = [](const Part& magnet, const Part& iron) {
        return magnet.behavior() == Behavior::Magnet && iron.material->magnetic && iron.body() != magnet.body();
    };
    for (const Touch& touch : touches) {
        const Part& first = parts[touch.first];
        const Part& second = parts[touch.second];
        if (first.conducts && second.conducts && !holds(first, second) && !holds(second, first))
            nets.unite(touch.first, touch.second);
    }
    std::map<const Material*, int> channels;
    for (int number = 0; number < std::ssize(parts); ++number)
        if (const Part& part = parts[number]; part.behavior() == Behavior::Radio && part.conducts)
            nets.unite(number, channels.try_emplace(part.material, number).first->second);
    for (int number = 0; number < std::ssize(parts); ++number) parts[number].net = nets.find(number);
}

}  // namespace

std::vector<Point> Part::cells(const SignalAccess& world) const {
    const Body* owner = find_by_id(world.bodies, body());
    std::vector<Point> all;
    all.reserve(size);
    for_each_site([&](const Sheet& sheet, Point cell) {
        if (owner == nullptr)
            all.push_back(sheet.origin + cell);
        else if (owner->slots[cell] == Slot::InGrid)
            all.push_back(owner->cells[cell]);
    });
    return all;
}

void Netlist::update(const CircuitAccess& world, const Survey& survey, Change change) {
    if (change == Change::None) return;
    if (change == Change::Parts) find_parts(world, survey);
    std::vector<Touch> outer = between_parts(find_outer_touches(world, survey));
    sort_and_drop_repeats(outer, std::identity());
    if (change != Change::Parts && outer == outer_touches_) return;
    outer_touches_ = std::move(outer);
    wire_up();
}

const Part* Netlist::part_at(const Survey& survey, const Anchor& anchor) const {
    const Sheet* sheet =
        anchor.on_body() ? survey.of_body(anchor.body) : survey.of_chunk(chunk_of(anchor.cell));
    if (sheet == nullptr) return nullptr;
    const Point site = anchor.cell - sheet->origin;
    if (!sheet->piece_numbers.bounds().contains(site) || sheet->piece_numbers[site] == Sheet::no_piece)
        return nullptr;
    return &parts_[part_of_[sheet->first_piece + sheet->piece_numbers[site]]];
}

void Netlist::find_parts(const CircuitAccess& world, const Survey& survey) {
    std::vector<Part::Share> shares;
    for (Sheet* sheet : survey.sheets()) {
        sheet->first_piece = static_cast<int>(shares.size());
        for (const Piece& piece : sheet->pieces) shares.push_back({sheet, &piece});
    }
    std::vector<Touch> touches = find_inner_touches(world, survey, workers_);

    DisjointSets wholes(shares.size());
    for (const Touch& touch : touches) {
        // Within one sheet, the flood fill has already joined the cells that belong together.
        if (shares[touch.first].sheet == shares[touch.second].sheet) continue;
        const Site first = first_site(shares[touch.first]);
        const Site second = first_site(shares[touch.second]);
        if (touch.kind == Touch::Kind::Side && first.material == second.material &&
            first.conducts == second.conducts)
            wholes.unite(touch.first, touch.second);
    }
    part_of_.resize(shares.size());
    int count = 0;
    for (int piece = 0; piece < std::ssize(shares); ++piece) {
        const int whole = wholes.find(piece);
        part_of_[piece] = whole == piece ? count++ : part_of_[whole];
    }
    shares_.fill(count, [&](auto add) {
        for (std::size_t piece = 0; piece < shares.size(); ++piece) add(part_of_[piece], shares[piece]);
    });
    parts_.resize(count);
    for_each_batch(workers_, parts_.size(), parts_in_batch, [&](std::size_t first, std::size_t end) {
        for (std::size_t number = first; number < end; ++number) {
            const Site site = first_site(shares_[number].front());
            parts_[number] = {&(*world.matter.materials)[site.material], site.conducts, shares_[number]};
            read_state(parts_[number]);
        }
    });
    inner_touches_ = between_parts(std::move(touches));
}

/// Turns touches between pieces into touches between their parts.
std::vector<Touch> Netlist::between_parts(std::vector<Touch> touches) const {
    for (Touch& touch : touches) touch = {part_of_[touch.first], part_of_[touch.second], touch.kind};
    std::erase_if(touches, [](const Touch& touch) { return touch.first == touch.second; });
    return touches;
}

void Netlist::wire_up() {
    std::vector<Touch> touches = inner_touches_;
    append(touches, outer_touches_);
    find_nets(parts_, touches);

    struct Entry {
        int list;
        int value;
    };
    std::vector<std::vector<Entry>> entries(count_batches(touches.size(), parts_in_batch));
    for_each_batch(workers_, touches.size(), parts_in_batch, [&](std::size_t first, std::size_t end) {
        const auto note = [&](int part, int other, Touch::Kind kind) {
            connect(parts_[part], parts_[other], other, kind, [&](Wiring list, int value) {
                entries[first / parts_in_batch].push_back({part * int{wiring_lists.size()} + list, value});
            });
        };
        for (const Touch& touch : std::span(touches).subspan(first, end - first)) {
            note(touch.first, touch.second, touch.kind);
            note(touch.second, touch.first, touch.kind);
        }
    });
    wiring_.fill(parts_.size() * wiring_lists.size(), [&](auto add) {
        for (const Entry entry : entries | std::views::join) add(entry.list, entry.value);
    });
    for_each_batch(workers_, parts_.size(), parts_in_batch, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first * wiring_lists.size(); index < end * wiring_lists.size(); ++index) {
            const std::span list = wiring_[index];
            if (list.size() > 1) std::ranges::sort(list);
            parts_[index / wiring_lists.size()].*
                wiring_lists[index % wiring_lists.size()] = {list.begin(), std::ranges::unique(list).begin()};
        }
    });
}

}  // namespace scree::signals

#include "sim/signals/netlist.hpp"

#include <algorithm>

#include "scree/base/disjoint_sets.hpp"

namespace scree::signals {
namespace {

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

/// Records a contact in the lists of `part`: `other`, whose index is `number`, may be its input, its reset, its
/// partner or something that it powers.
void connect(Part& part, const Part& other, int number, Touch::Kind kind) {
    const Behavior behavior = other.behavior();
    // A touch sensor does not power the body that presses it.
    const bool is_pressing =
        part.behavior() == Behavior::TouchSensor && other.body() != part.body() && other.body() != 0;
    if (part.is_feeder() && other.conducts && !is_pressing &&
        (kind != Touch::Kind::Corner || part.material->is_battery()))
        part.feeds.push_back(other.net);
    if (kind == Touch::Kind::Corner) return;

    if (is_gate(part.behavior()) && behavior == Behavior::Reset)
        part.resets.push_back(other.net);
    else if (is_gate(part.behavior()) && behavior != Behavior::Outlet &&
             (other.material->conducts || other.is_feeder()))
        part.inputs.push_back(other.net);
    if (part.material->is_appliance() && behavior == Behavior::Plug) part.inputs.push_back(other.net);
    if ((part.behavior() == Behavior::Outlet && is_gate(behavior)) ||
        (part.behavior() == Behavior::Pump && behavior == Behavior::Spout))
        part.partners.push_back(number);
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
    std::vector<Touch> touches = find_inner_touches(world, survey);

    DisjointSets wholes(shares.size());
    for (const Touch& touch : touches) {
        const Site first = first_site(shares[touch.first]);
        const Site second = first_site(shares[touch.second]);
        if (touch.kind == Touch::Kind::Side && first.material == second.material &&
            first.conducts == second.conducts)
            wholes.unite(touch.first, touch.second);
    }
    parts_.clear();
    part_of_.resize(shares.size());
    for (int piece = 0; piece < std::ssize(shares); ++piece) {
        const int whole = wholes.find(piece);
        const Site site = first_site(shares[piece]);
        part_of_[piece] = whole == piece ? static_cast<int>(parts_.size()) : part_of_[whole];
        if (whole == piece)
            parts_.push_back(
                {.material = &(*world.matter.materials)[site.material], .conducts = site.conducts});
        parts_[part_of_[piece]].shares.push_back(shares[piece]);
    }
    for (Part& part : parts_) read_state(part);
    inner_touches_ = between_parts(std::move(touches));
}

/// Turns touches between pieces into touches between their parts, and lists each of those once.
std::vector<Touch> Netlist::between_parts(std::vector<Touch> touches) const {
    for (Touch& touch : touches) touch = {part_of_[touch.first], part_of_[touch.second], touch.kind};
    std::erase_if(touches, [](const Touch& touch) { return touch.first == touch.second; });
    // Most repeats are next to each other, and dropping those first leaves far less to sort.
    touches.erase(std::ranges::unique(touches).begin(), touches.end());
    sort_and_drop_repeats(touches, std::identity());
    return touches;
}

void Netlist::wire_up() {
    std::vector<Touch> touches = inner_touches_;
    append(touches, outer_touches_);
    find_nets(parts_, touches);
    const auto for_each_list = [&](auto visit) {
        for (Part& part : parts_)
            for (std::vector<int>* list : {&part.inputs, &part.resets, &part.feeds, &part.partners})
                if (!list->empty()) visit(*list);
    };
    for_each_list([](std::vector<int>& list) { list.clear(); });
    for (const auto& [first, second, kind] : touches) {
        connect(parts_[first], parts_[second], second, kind);
        connect(parts_[second], parts_[first], first, kind);
    }
    for_each_list([](std::vector<int>& list) { sort_and_drop_repeats(list, std::identity()); });
}

}  // namespace scree::signals

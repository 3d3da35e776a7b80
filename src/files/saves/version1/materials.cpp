// Format 1 has its materials as TOML, with every key written and every name in its normal form.
#include "files/saves/version1/materials.hpp"

#include <charconv>
#include <numeric>

#include "files/saves/soundness.hpp"
#include "files/saves/version2/version2.hpp"
#include "files/text/document.hpp"

namespace scree::version1 {
namespace {

bool is_none(const Value& value) {
    return value.kind == Value::Kind::Flag;
}

void take(const Value& value, bool& flag) {
    flag = value.flag();
}

void take(const Value& value, std::string& text) {
    text = value.text();
}

void take(const Value& value, double& number, double low, double high) {
    number = value.number(low, high);
}

void take(const Value& value, int& number, int low, int high) {
    number = value.whole(low, high);
}

void take(const Value& value, Chance& chance) {
    chance = Chance(value.number(0, 1));
}

void take(const Value& value, Heat& heat) {
    heat = to_heat(value.number(-273.15, 3700));
}

void take(const Value& value, std::optional<Heat>& heat) {
    if (!is_none(value)) take(value, heat.emplace());
}

void take(const Value& value, MaterialRef& reference) {
    if (!is_none(value)) reference.name = value.text();
}

void take(const Value& value, Selector& selector) {
    if (!is_none(value)) selector.name = value.text();
}

void take(const Value& value, std::vector<std::string>& names) {
    for (const Value* item : value.items()) names.push_back(item->text());
}

void take(const Value& value, Products& products) {
    if (value.kind == Value::Kind::Text) return products.shares.push_back({{value.text()}, Chance(1)});
    for (const Value& share : value.entries())
        products.shares.push_back({{share.key}, Chance(share.number(0, 1))});
}

void take(const Value& value, std::array<Color, 2>& colors) {
    for (std::size_t end = 0; const Value& each : value.tuple("[first, second]")) {
        const std::string& digits = each.text();
        unsigned rgb = 0;
        if (!digits.empty()) std::from_chars(digits.data() + 1, digits.data() + digits.size(), rgb, 16);
        colors[end++] = {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
                         static_cast<std::uint8_t>(rgb)};
    }
}

void take(const Value& value, Behavior& behavior) {
    using enum Behavior;
    constexpr std::array all{Gas,    Plasma,  Flyer,  Liquid, Powder, Falling, Solid,
                             Walker, Swimmer, Grower, Cloner, Fan,    Switch};
    behavior = all[value.choice({"gas", "plasma", "flyer", "liquid", "powder", "falling", "solid", "walker",
                                 "swimmer", "grower", "cloner", "fan", "switch"})];
}

void take(const Value& value, Pattern& pattern) {
    using enum Pattern;
    constexpr std::array all{Grain, Smooth, Wood, Bricks, Rock, Metal, Crystal, Weave, Stripes};
    pattern = all[value.choice(
        {"grain", "smooth", "wood", "bricks", "rock", "metal", "crystal", "weave", "stripes"})];
}

void take(const Value& value, std::optional<StateChange>& change);

/// A function object that reads a table's keys by name.
struct Keys {
    const Value& table;

    const Value* find(std::string_view key) const {
        const auto found = std::ranges::find(table.entries(), key, &Value::key);
        return found == table.entries().end() ? nullptr : &*found;
    }

    void operator()(std::string_view key, auto& target, auto... range) const {
        if (const Value* value = find(key)) take(*value, target, range...);
    }
};

void take(const Value& value, std::optional<StateChange>& change) {
    if (is_none(value)) return;
    const Keys key{value};
    key("at", change.emplace().at);
    key("into", change->into);
    key("latent_heat", change->latent_heat, 0.0, 1e4);
    key("remembers", change->remembers);
}

void take_fire(const Keys& key, Burning& burning) {
    key("flammability", burning.flammability);
    key("ignites_at", burning.ignites_at);
    key("burn_time", burning.ticks, 1, 1'000'000);
    key("burn_temperature", burning.heat);
    key("burns_into", burning.into);
    key("burns_under_water", burning.under_water);
    key("flame", burning.flame);
    key("embers", burning.embers);
    key("explosion", burning.explosion, 0, 10'000);
}

void take_growth(const Keys& key, Growth& growth) {
    key("stem", growth.stem);
    key("tip", growth.tip);
    key("crown", growth.crown, 0, 12);
    key("height", growth.height, 1, 250);
    key("branching", growth.branching);
}

Material material_of(const Value& table) {
    const Keys key{table};
    Material material{.name = table.key};
    key("description", material.description);
    key("category", material.category);
    key("color", material.colors);
    key("pattern", material.pattern);
    key("opacity", material.opacity, 0.0, 1.0);
    key("glow", material.glow, 0.0, 1.0);
    key("keeps_color", material.keeps_color);
    key("behavior", material.behavior);
    key("tags", material.tags);
    key("density", material.density, 0.001, 1e6);
    key("spread", material.spread);
    key("repose", material.repose, 18, 63);
    key("hardness", material.hardness, 0, 1000);
    key("friction", material.friction, 0.0, 2.0);
    key("bounce", material.bounce, 0.0, 0.95);
    key("indestructible", material.indestructible);
    key("shatters_into", material.shatters_into);
    key("temperature", material.heat);
    key("thermostat", material.thermostat);
    key("conductivity", material.conductivity, 0.0, 1e4);
    key("heat_capacity", material.heat_capacity, 10.0, 1e5);
    key("when_hot", material.when_hot);
    key("when_cold", material.when_cold);
    key("ignites", material.ignites);
    key("douses", material.douses);
    key("conducts", material.conducts);
    key("conducts_above", material.conducts_above);
    key("powers", material.powers);
    key("lamp", material.lamp);
    key("spark_heating", material.spark_heating, 0, 1000);
    key("lifetime", material.lifetime, 0, 1'000'000);
    key("decays_into", material.decays_into);
    key("seeks", material.seeks);
    key("moves_through", material.moves_through);
    take_fire(key, material.burning);
    take_growth(key, material.growth);
    version2::add_keywords(material);
    return material;
}

Reaction reaction_of(const Value& table) {
    const Keys key{table};
    if (key.find("between") == nullptr || key.find("into") == nullptr) table.refuse("lacks its two sides.");
    Reaction reaction;
    for (std::size_t side = 0; side < 2; ++side) {
        reaction.between[side].name = key.find("between")->tuple("[first, second]")[side].text();
        const Value& into = key.find("into")->tuple("[first, second]")[side];
        if (into.kind != Value::Kind::Text || into.text() != reaction.between[side].name)
            take(into, reaction.into[side].emplace());
    }
    key("chance", reaction.chance);
    key("emits", reaction.emits);
    key("temperature", reaction.heat);
    key("hotter_than", reaction.hotter_than);
    key("resting_on", reaction.resting_on);
    key("charged", reaction.charged);
    return reaction;
}

/// Returns the key by which format 1 sorted materials to number them from 1. Ties kept the order of the file.
std::pair<int, double> rank_of(const Material& material) {
    using enum Behavior;
    if (is_one_of(material.behavior, {Gas, Plasma})) return {0, material.density};
    if (material.behavior == Flyer) return {1, material.density};
    return {is_one_of(material.behavior, {Liquid, Powder, Falling}) ? 2 : 3, material.density};
}

}  // namespace

std::shared_ptr<const Materials> Materials::read(Stream& in) {
    auto materials = in.shared([&] { return Materials(in.text(), in.file()); });
    in.require(materials != nullptr, "it has no materials");
    return materials;
}

Materials::Materials(std::string_view toml, const std::string& file) {
    const Value root = parse_document(toml, file + ", in its materials");
    MaterialLibrary library;
    if (const Value* materials = Keys{root}.find("material"))
        for (const Value& table : materials->entries()) library.materials.push_back(material_of(table));
    if (const Value* reactions = Keys{root}.find("reaction"))
        for (const Value* table : reactions->items()) library.reactions.push_back(reaction_of(*table));
    if (library.materials.size() > 254) refuse_as_damaged(file, "it has too many materials");
    table_ = MaterialTable::of(stored_catalogue(library, file));

    std::ranges::stable_sort(library.materials, {}, rank_of);
    std::iota(ids_.begin(), ids_.end(), 0);
    for (std::size_t stored = 1; const Material& material : library.materials)
        ids_[stored++] = table_->id_of(material.name);
    ids_[255] = boundary_id;
}

/// Format 1 had a single `memory` byte, whose meaning depended on the kind of material.
Atom Materials::atom(const StoredAtom& stored) const {
    constexpr std::array modes{Mode::Plain, Mode::Burning, Mode::Live, Mode::Recovering};
    const auto [number, shade, fall, heading, state, memory, heat_low, heat_high] = stored;
    Atom atom{.material = id(number),
              .shade = shade,
              .fall = static_cast<std::int8_t>(fall),
              .heading = static_cast<std::int8_t>(heading),
              .state = Atom::state_of(modes[state >> 6], state & 63),
              .heat = static_cast<Heat>(heat_low | heat_high << 8)};

    const MaterialTable& table = *table_;
    const Material& material = table[atom.material];
    Extras& extras = atom.extras;
    if (material.keeps_color) {
        const int bits = shade << 8 | memory;
        const auto channel = [&](int shift) {
            return static_cast<std::uint8_t>(((bits >> shift) & 31) * 255 / 31);
        };
        extras.tint = {channel(10), channel(5), channel(0)};
    } else if (material.behavior == Behavior::Cloner) {
        extras.sample = id(memory);
        extras.sample_heat = table[extras.sample].heat;
        if (table[extras.sample].keeps_color) extras.tint = table[extras.sample].colors[0];
    } else if (material.behavior == Behavior::Switch) {
        extras.switched_on = memory != 0 ? 1 : 0;
    } else if (material.behavior == Behavior::Grower) {
        extras.grown = memory;
    } else if (material.remembers_melting()) {
        extras.melted_from = id(memory);
    }
    return atom;
}

}  // namespace scree::version1

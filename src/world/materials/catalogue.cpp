#include "scree/world/materials/catalogue.hpp"

#include <algorithm>
#include <set>

#include "scree/world/materials/material_keys.hpp"

namespace scree {
namespace {

/// Returns a copy of a material without the products that it can never give, such as the ash of a material that
/// cannot burn.
Material without_idle_products(Material material) {
    if (!material.burning.possible()) material.burning = {};
    if (material.lifetime == 0 && material.starves_in == 0) material.decays_into = {};
    if (!material.activity.possible() && !is_one_of(material.behavior, {Behavior::Beamer, Behavior::Thruster}))
        material.gives_off = {};
    return material;
}

/// Computes the transitive closure of some materials: all that their changes, reactions and scripts can
/// produce.
class Reach {
public:
    explicit Reach(const Catalogue& catalogue) : catalogue_(catalogue) {
        std::map<std::pair<std::string_view, std::string_view>, const Reaction*> last_of_pair;
        for (const Reaction& reaction : catalogue.reactions()) last_of_pair[reaction.pair()] = &reaction;
        for (const auto& [pair, reaction] : last_of_pair) {
            if (!reaction->chance.possible()) continue;
            for (const Selector* needed :
                 {&reaction->between[0], &reaction->between[1], &reaction->resting_on}) {
                if (!needed->named()) continue;
                waiting_.emplace(needed->name, reaction);
                ++selectors_unmet_[reaction];
            }
        }
        meet(empty_material().name);
    }

    void add(const Material* material) {
        if (material != nullptr && material->behavior != Behavior::Empty &&
            found_.insert(catalogue_.index_of(*material)).second)
            pending_.push_back(material);
    }

    std::vector<std::size_t> finish() {
        while (!pending_.empty()) {
            const Material& material = *pending_.back();
            pending_.pop_back();
            add_products(without_idle_products(material));
            for (const std::string& name : material.script.literals()) add(catalogue_.find(name));
            meet(material.name);
            if (material.indestructible) continue;
            for (const std::string& tag : tags_of(material)) meet(tag);
        }
        return {found_.begin(), found_.end()};
    }

private:
    void add_products(const auto& source) {
        visit_names(source, [&](const MaterialRef& reference) { add(catalogue_.find(reference.name)); });
    }

    void meet(const std::string& selector) {
        const auto [first, last] = waiting_.equal_range(selector);
        for (auto entry = first; entry != last; ++entry)
            if (--selectors_unmet_[entry->second] == 0) add_products(*entry->second);
        waiting_.erase(first, last);
    }

    const Catalogue& catalogue_;
    /// The reactions that cannot happen yet, keyed by each selector that they still need.
    std::multimap<std::string, const Reaction*> waiting_;
    std::map<const Reaction*, int> selectors_unmet_;
    std::set<std::size_t> found_;
    std::vector<const Material*> pending_;
};

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
    std::vector<std::string> keys{empty_material().name};
    for (const auto& entry : map) keys.push_back(entry.first);
    return keys;
}

}  // namespace

const Material& empty_material() {
    static const Material empty{.name = "empty", .behavior = Behavior::Empty, .density = 0, .hardness = 0};
    return empty;
}

std::vector<std::string> tags_of(const Material& material) {
    std::vector<std::string> tags = material.tags;
    tags.emplace_back(name_of(material.behavior));
    if (material.is_movable()) tags.emplace_back("movable");
    if (material.conducts) tags.emplace_back("conductor");
    if (material.burning.possible()) tags.emplace_back("flammable");
    return tags;
}

Catalogue::Catalogue(MaterialLibrary library)
    : library_(std::move(library)), is_boiled_off_(library_.materials.size()) {
    for (std::size_t index = 0; const Material& material : materials()) {
        indices_[material.name] = index;
        members_[material.name].push_back(index);
        for (const std::string& tag : tags_of(material)) {
            std::vector<std::size_t>& tagged = members_[tag];
            if (!material.indestructible && (tagged.empty() || tagged.back() != index)) tagged.push_back(index);
        }
        ++index;
    }
    visit_names(std::as_const(library_), [&](const MaterialRef& reference) {
        if (reference.named()) require(reference.name, reference.place);
    });
    for (const Material& source : materials()) note_vapor_of(source);
}

void Catalogue::note_vapor_of(const Material& source) {
    if (!source.when_hot || source.is_gas()) return;
    // A gas with a lifetime counts only if it comes from a liquid. From a solid it is the smoke of charring,
    // which is not a vapor.
    for (const Products::Share& share : source.when_hot->into.shares)
        if (const Material* gas = find(share.material.name);
            gas != nullptr && gas->is_gas() && (gas->lifetime == 0 || source.behavior == Behavior::Liquid))
            is_boiled_off_[index_of(*gas)] = true;
}

void Catalogue::check_selectors(std::string_view file) const {
    visit_names(library_, [&](const Selector& selector) {
        if (selector.place.file == file && selector.named()) require_selector(selector.name, selector.place);
    });
}

void Catalogue::require_selector(const std::string& name, const Place& place) const {
    if (name == empty_material().name || members_.contains(name)) return;
    throw InputError(place, "no material or tag is called '" + name + "'. " +
                                suggestion(name, keys_of(members_), "Define it, or tag a material with it."));
}

const Material* Catalogue::find(std::string_view name) const {
    if (name == empty_material().name) return &empty_material();
    const auto found = indices_.find(name);
    return found == indices_.end() ? nullptr : &library_.materials[found->second];
}

const Material& Catalogue::require(std::string_view name, const Place& place) const {
    if (const Material* material = find(name)) return *material;
    throw InputError(place, "no material is called '" + std::string(name) + "'. " +
                                suggestion(name, keys_of(indices_), "'scree materials' lists them all."));
}

std::span<const std::size_t> Catalogue::members(std::string_view selector) const {
    const auto found = members_.find(selector);
    if (found == members_.end()) return {};
    return found->second;
}

bool Catalogue::matches(const Selector& selector, const Material& material) const {
    if (material.behavior == Behavior::Empty) return selector.name == material.name;
    return std::ranges::binary_search(members(selector.name), index_of(material));
}

const Material* Catalogue::usual_flame() const {
    const auto flame = std::ranges::find_if(
        materials(), [](const Material& each) { return each.behavior == Behavior::Plasma && each.ignites; });
    return flame == materials().end() ? nullptr : &*flame;
}

std::vector<std::size_t> Catalogue::reach(std::span<const std::string> names) const {
    Reach reach(*this);
    reach.add(usual_flame());
    for (const std::string& name : names) reach.add(find(name));
    return reach.finish();
}

}  // namespace scree

#include <glpk.h>
#include <bitset>
#include "support/catch.hpp"
#include "support/lab.hpp"

namespace scree::test {

namespace {

/// The atoms that a change gains and loses, on average.
struct Change {
    std::string name;
    std::map<MaterialId, double> net;

    void replace(MaterialId id, const Products& products) {
        net[id] -= 1;
        add(products);
    }
    void add(const Products& products) {
        for (const Products::Share& share : products.shares)
            net[share.material.id] += share.chance.probability();
    }
};

void add_own_changes(const MaterialTable& materials, MaterialId id, std::vector<Change>& changes) {
    const Material& material = materials[id];
    const auto add = [&](const std::string& verb, const Products& products) {
        changes.push_back({material.name + verb});
        changes.back().replace(id, products);
    };
    if (material.when_hot) add(" is heated", material.when_hot->into);
    if (material.when_cold) add(" is cooled", material.when_cold->into);
    if (material.lifetime > 0) add(" decays", material.decays_into);
    if (material.burning.possible()) add(" burns", material.burning.into);
    if (material.shatters_into.named()) add(" shatters", {{{material.shatters_into, Chance(1.0)}}});
}

std::vector<Change> changes_in(const MaterialTable& materials) {
    std::vector<Change> changes;
    for (const MaterialId first : materials.listed()) {
        add_own_changes(materials, first, changes);
        for (std::size_t index = 0; index <= materials.listed().size(); ++index) {
            const auto second = static_cast<MaterialId>(index);
            const Reaction* reaction = materials.reaction(first, second);
            if (reaction == nullptr) continue;
            Change change{materials[first].name + " meets " + materials[second].name};
            if (const auto& products = reaction->into[0]) change.replace(first, *products);
            if (const auto& products = reaction->into[1]) change.replace(second, *products);
            change.add(reaction->emits);
            changes.push_back(change);
        }
    }
    // The air and rays are not counted, and living things grow on it.
    std::erase_if(changes, [&](Change& change) {
        std::erase_if(change.net, [&](const auto& each) {
            return each.first == empty_id || materials[each.first].is_ray() || each.second == 0;
        });
        return std::ranges::any_of(change.net, [&](const auto& each) {
            return std::ranges::count(materials[each.first].tags, "alive") > 0;
        });
    });
    return changes;
}

/// Those that make something from which one of their ingredients can be had again.
std::vector<Change> on_cycles(std::vector<Change> changes) {
    std::array<std::bitset<256>, 256> leads_to;
    const auto any_pair = [](const Change& change, auto test) {
        for (const auto& [from, lost] : change.net)
            for (const auto& [to, gained] : change.net)
                if (lost < 0 && gained > 0 && test(from, to)) return true;
        return false;
    };
    for (const Change& change : changes)
        any_pair(change, [&](int from, int to) { return leads_to[from].set(to).none(); });
    for (std::size_t via = 0; via < leads_to.size(); ++via)
        for (std::bitset<256>& reach : leads_to)
            if (reach[via]) reach |= leads_to[via];
    std::erase_if(changes, [&](const Change& change) {
        return !any_pair(change, [&](int from, int to) { return leads_to[to][from]; });
    });
    return changes;
}

/// A change that uses up what no other gives back, as acid does sulfur, cannot go on for ever.
std::vector<Change> on_closed_cycles(std::vector<Change> changes) {
    for (std::size_t before = 0; before != changes.size();) {
        before = changes.size();
        changes = on_cycles(std::move(changes));
        std::bitset<256> made;
        for (const Change& change : changes)
            for (const auto& [id, amount] : change.net) made[id] = made[id] || amount > 0;
        std::erase_if(changes, [&](const Change& change) {
            return std::ranges::any_of(change.net,
                                       [&](const auto& each) { return each.second < 0 && !made[each.first]; });
        });
    }
    return changes;
}

/// No mix of some changes gains or loses matter just if each material can be given a weight that they all keep.
/// This finds the weights that come closest, and names the changes that are still out of balance.
std::vector<std::string> unbalanced_cycles(const SharedCatalogue& catalogue) {
    const auto table = MaterialTable::of(catalogue);
    const MaterialTable& materials = *table;
    REQUIRE(materials.listed().size() == catalogue->materials().size());
    const std::vector<Change> changes = on_closed_cycles(changes_in(materials));
    const std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> owner(glp_create_prob(), glp_delete_prob);
    glp_prob* problem = owner.get();
    glp_add_cols(problem, static_cast<int>(materials.listed().size()));
    // What fades into the air, as smoke does, may weigh nothing.
    for (const MaterialId id : materials.listed())
        glp_set_col_bnds(problem, id, GLP_LO, materials[id].lifetime > 0 ? 0 : 1, 0);
    std::vector<int> errors;
    for (const Change& change : changes) {
        const int row = glp_add_rows(problem, 1);
        const int error = errors.emplace_back(glp_add_cols(problem, 2));
        // GLPK counts from 1.
        std::vector<int> columns{0, error, error + 1};
        std::vector<double> values{0, 1, -1};
        for (const auto& [id, amount] : change.net) columns.push_back(id), values.push_back(amount);
        glp_set_mat_row(problem, row, static_cast<int>(columns.size()) - 1, columns.data(), values.data());
        glp_set_row_bnds(problem, row, GLP_FX, 0, 0);
        for (const int column : {error, error + 1}) {
            glp_set_col_bnds(problem, column, GLP_LO, 0, 0);
            glp_set_obj_coef(problem, column, 1);
        }
    }
    glp_term_out(GLP_OFF);
    REQUIRE(glp_simplex(problem, nullptr) == 0);
    constexpr double rounding = 1e-3;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < changes.size(); ++i)
        if (glp_get_col_prim(problem, errors[i]) + glp_get_col_prim(problem, errors[i] + 1) > rounding)
            names.push_back(changes[i].name);
    return names;
}

}  // namespace

TEST_CASE("No cycle in the library makes or destroys matter") {
    const std::vector<std::string> unbalanced = unbalanced_cycles(materials_with());
    CAPTURE(unbalanced);
    CHECK(unbalanced.empty());
}

TEST_CASE("A cycle that leaks or breeds would be found") {
    CHECK_FALSE(
        unbalanced_cycles(
            materials_with("[material.brine]\nwhen_hot = { at = 108, into = { salt = 0.25, steam = 0.25 } }"))
            .empty());
    CHECK_FALSE(
        unbalanced_cycles(materials_with("[[reaction]]\nbetween = ['ice', 'empty']\ninto = ['water', 'water']"))
            .empty());
}

}  // namespace scree::test

// The rules for how a cell changes in place: reactions, heat, changes of state, fire, lifetimes and cloning.
// This file is compiled after moves.glsl. As there, each cell computes only its own next value, so a flame is
// made by the empty cell that it appears in.

const uint for_reaction = 8u;  // The purposes of random numbers. This one takes four values, one for each side.
const uint for_product = 12u;
const uint for_shade = 13u;
const uint for_rounding = 14u;
const uint for_latent_heat = 15u;
const uint for_age = 16u;
const uint for_catching = 17u;
const uint for_smothering = 18u;
const uint for_emission = 20u;  // this takes four values too

const int least_flow = 1200;
const int doused_heat = 560;
const int undercooling = 80;

// Returns the offset of side 0, 1, 2 or 3, which are up, left, right and down.
ivec2 side_at(int index) {
    return index == 0 ? -downward : index == 3 ? downward : ivec2(2 * index - 3, 0);
}

int side_of(ivec2 way) {
    return way.y < 0 ? 0 : way.y > 0 ? 3 : (way.x + 3) / 2;
}

uint product_of(uint products, ivec2 place) {
    uint roll = random(place, for_product);
    uint index = products & ~would_hang_bit;
    // The entry is kept in a variable, because reading the list again after the loop sometimes gives 0 on Mesa
    // 22.
    uint share = lists[index];
    while (roll > share >> 8) share = lists[++index];
    return share & 255u;
}

// Returns whether a change has to wait because the atom is falling, and a product would hang in the air.
bool must_land_first(ivec2 place, uint products) {
    return (products & would_hang_bit) != 0u && drops_through(word_at(place), word_at(place + downward));
}

uvec2 made(ivec2 place, uint material, int heat) {
    if (material == nothing) return uvec2(0u);
    return uvec2(with_heat(material, heat), (random(place, for_shade) & 127u) << 8);
}

// Returns a cell that has turned into another material. It keeps its shade, and its paint unless it burns or
// boils.
uvec2 remade(ivec2 place, uvec2 old, uint material, int heat) {
    uvec2 cell = made(place, material, heat);
    if (material == nothing || material_of(old.x) == nothing) return cell;
    if (!is_tinted(old.x)) return uvec2(cell.x, shade_of(old) << 8);
    bool loses_tint = state_of(old.x) / stages == 1u || has(material, airy_flag) ||
                      (has(old.x, keeps_color_flag) && !has(material, keeps_color_flag));
    return loses_tint ? cell : uvec2(cell.x | tinted_bit, old.y & ~255u);
}

bool is_burning(uint word) {
    return state_of(word) / stages == 1u;
}

// Returns the neighbor that a cell is paired with in this tick. The pairing cycles through all four sides in
// four ticks. A reaction that changes more than one cell happens only within a pair.
ivec2 partner_of(ivec2 place) {
    ivec2 axis = (tick & 1) == 0 ? downward : ivec2(1, 0);
    int along = (tick & 1) == 0 ? place.y : place.x;
    return ((along + (tick >> 1)) & 1) == 0 ? place + axis : place - axis;
}

// Returns the number of the reaction that happens between two cells in this tick, with `first` as its first
// reactant, or 0 for none.
uint reaction_between(ivec2 first, ivec2 second) {
    uint word = word_at(first);
    uint other = word_at(second);
    uint number = lists[material_of(word) * 256u + material_of(other)];
    if (number == 0u) return 0u;
    Recipe recipe = recipes[number - 1u];
    uint under = material_of(word_at(first + downward));
    if (heat_of(word) <= recipe.hotter_than || ((recipe.flags & bleaches_flag) != 0u && !is_tinted(other)) ||
        (recipe.resting_on != 0u && (lists[recipe.resting_on + under / 32u] >> under % 32u & 1u) == 0u))
        return 0u;
    stir(first);
    bool is_mutual = (recipe.flags & mutual_flag) != 0u;
    if (is_mutual && (partner_of(first) != second || !is_awake(first) || !is_awake(second))) return 0u;
    if (must_land_first(first, recipe.first_into | (recipe.emits & would_hang_bit)) ||
        must_land_first(second, recipe.second_into))
        return 0u;
    if (material_of(word) == material_of(other) && first.x + first.y > second.x + second.y) return 0u;
    uint purpose = for_reaction + uint(side_of(second - first));
    return random(first, purpose) < recipe.chance * (is_mutual ? 4u : 1u) ? number : 0u;
}

uvec2 after_reaction(ivec2 place, uvec2 cell, Recipe recipe, bool is_first, uvec2 first) {
    uint products = is_first ? recipe.first_into : recipe.second_into;
    if (has(cell.x, indestructible_flag)) return cell;
    uint material = products == 0u ? material_of(cell.x) : product_of(products, place);
    bool is_new = material != material_of(cell.x);
    int heat = recipe.heat != no_heat                  ? recipe.heat
               : is_new && traits[material].heat != 0 ? traits[material].heat
                                                      : heat_of(cell.x);
    heat += recipe.heating;
    if (is_new || material == nothing)
        cell = remade(place, cell, material, heat);
    else
        cell.x = with_heat(cell.x, heat);

    if ((recipe.flags & stains_flag) != 0u && material != nothing) {
        uint tint = is_tinted(first.x) ? first.y & ~255u : traits[material_of(first.x)].color << 8;
        return uvec2(cell.x | tinted_bit, tint | memory_of(cell));
    }
    if ((recipe.flags & bleaches_flag) != 0u && !is_first && !has(cell.x, keeps_color_flag))
        return uvec2(cell.x & ~tinted_bit, shade_of(cell) << 8 | memory_of(cell));
    return cell;
}

// Returns a mask with a bit for each side whose neighbor can react with this cell, in either order.
uint reactive_sides(ivec2 place, uint material) {
    uint sides = 0u;
    for (int side = 0; side < 4; ++side) {
        uint other = material_of(word_at(place + side_at(side)));
        if ((lists[material * 256u + other] | lists[other * 256u + material]) != 0u) sides |= 1u << side;
    }
    return sides;
}

// Returns the cell after its reactions. The partner's side is tried first, since the partner relies on this
// cell to carry out its half of a mutual reaction.
uvec2 reacted(ivec2 place, uvec2 cell) {
    uvec2 next = cell;
    uint partner = 1u << side_of(partner_of(place) - place);
    uint sides = has(cell.x, reactive_flag) ? reactive_sides(place, material_of(cell.x)) : 0u;
    while (sides != 0u && next == cell) {
        int side = findLSB((sides & partner) != 0u ? partner : sides);
        sides ^= 1u << side;
        ivec2 neighbor = place + side_at(side);
        uvec2 other = cell_at(neighbor);
        // If both cells are of one material, the upper or the left one is the first reactant.
        bool is_first = material_of(cell.x) == material_of(other.x)
                            ? side >= 2
                            : lists[material_of(cell.x) * 256u + material_of(other.x)] != 0u;
        uint number = reaction_between(is_first ? place : neighbor, is_first ? neighbor : place);
        if (number != 0u) next = after_reaction(place, cell, recipes[number - 1u], is_first, is_first ? cell : other);
    }
    return next;
}

// Returns the atom that an empty cell gets from its neighbor on one side: a flame, a clone, or an emitted
// product.
uvec2 received(ivec2 place, int side) {
    ivec2 neighbor = place + side_at(side);
    uint word = word_at(neighbor);
    uint source = material_of(word);
    uint purpose = for_emission + uint(side);
    if (source == nothing) return uvec2(0u);
    if (is_burning(word)) {
        uint flame = traits[source].flame;
        bool is_shed = succeeds(place, purpose, side == 3 ? certain / 3u : certain / 16u);
        return made(place, is_shed ? flame : nothing, traits[flame].heat);
    }
    if (has(word, cloner_flag)) {
        uvec2 cloner = cell_at(neighbor);
        uint copied = memory_of(cloner);
        if (!has(copied, airy_flag | loose_flag) || copied == nothing) return uvec2(0u);
        if (!succeeds(place, purpose, traits[source].spread)) return uvec2(0u);
        if (is_tinted(word)) return uvec2(with_heat(copied | tinted_bit, traits[copied].heat), cloner.y & ~255u);
        return made(place, copied, heat_of(cloner.y));
    }
    if (succeeds(place, purpose, traits[source].activity)) {
        uint product = product_of(traits[source].gives_off, place);
        return made(place, product, traits[product].heat);
    }
    // A reaction's third product appears beside the pair's first cell, across the pair's axis. The side
    // alternates every four ticks.
    bool is_outlet = side == ((tick & 1) == 0 ? 1 + (tick >> 2 & 1) : 3 * (tick >> 2 & 1));
    uint number = is_outlet && has(word, reactive_flag) ? reaction_between(neighbor, partner_of(neighbor)) : 0u;
    if (number == 0u || recipes[number - 1u].emits == 0u) return uvec2(0u);
    uint emitted = product_of(recipes[number - 1u].emits, place);
    return made(place, emitted, recipes[number - 1u].heat != no_heat ? recipes[number - 1u].heat : traits[emitted].heat);
}

uvec2 filled(ivec2 place) {
    uint sides = 0u;
    for (int side = 0; side < 4; ++side)
        if (material_of(word_at(place + side_at(side))) != nothing) sides |= 1u << side;
    uvec2 next = uvec2(0u);
    for (; sides != 0u && next.x == nothing; sides ^= 1u << findMSB(sides)) next = received(place, findMSB(sides));
    return next;
}

uvec2 taught(ivec2 place, uvec2 cloner) {
    for (int side = 0; side < 4; ++side) {
        uvec2 other = cell_at(place + side_at(side));
        bool moves = material_of(other.x) != nothing && has(other.x, airy_flag | loose_flag);
        uint copied = moves ? material_of(other.x) : has(other.x, cloner_flag) ? memory_of(other) : nothing;
        if (copied == nothing) continue;
        if (is_tinted(other.x)) return uvec2(cloner.x | tinted_bit, (other.y & ~255u) | copied);
        if (is_tinted(cloner.x)) return uvec2(cloner.x, cloner.y | copied);
        return uvec2(cloner.x, with_heat(cloner.y | copied, heat_of(moves ? other.x : other.y)));
    }
    return cloner;
}

// Returns a cell's heat after conduction, by explicit diffusion as on the CPU. Both cells of a face compute the
// same flow across it. The smallest flows are dropped.
int conducted(ivec2 place, uint word) {
    int heat = heat_of(word);
    int total = 0;
    for (int side = 0; side < 4; ++side) {
        uint other = word_at(place + side_at(side));
        int difference = (material_of(other) == nothing ? air_heat : heat_of(other)) - heat;
        int flow = difference * min(traits[material_of(word)].conductance, traits[material_of(other)].conductance);
        if (abs(difference) >= 3 && abs(flow) >= least_flow) total += flow;
    }
    // The sign is handled separately, because GLSL does not define how the division of negative numbers rounds.
    int change = sign(total) * (abs(total) >> 8) * traits[material_of(word)].responsiveness;
    if (change == 0) return heat;
    stir(place);
    return heat + ((change + int(random(place, for_rounding) >> 8)) >> 16);
}

// Applies a change of state to a cell that is past the transition's temperature. Cells have no latent-heat
// counter. The cell changes with probability (excess heat / latent heat), and is otherwise set back to that
// temperature. On average it absorbs the right amount.
uvec2 transformed(ivec2 place, uvec2 cell, Transition transition, uint remembered) {
    stir(place);
    if (must_land_first(place, remembered != nothing ? would_hang_bit : transition.into)) return cell;
    int excess = heat_of(cell.x) - transition.at;
    if (int(random(place, for_latent_heat) % uint(transition.latent_heat + 1)) >= abs(excess))
        return uvec2(with_heat(cell.x, transition.at), cell.y);
    uint product = remembered != nothing ? remembered : product_of(transition.into, place);
    uvec2 next = remade(place, cell, product, transition.at + max(0, abs(excess) - transition.latent_heat) * sign(excess));
    if (excess > 0 && has(product, remembers_flag)) next.y |= material_of(cell.x);
    return next;
}

uvec2 in_its_state(ivec2 place, uvec2 cell) {
    uint material = material_of(cell.x);
    if (heat_of(cell.x) > traits[material].when_hot.at)
        return transformed(place, cell, traits[material].when_hot, nothing);
    Transition setting = traits[material].when_cold;
    uint origin = has(cell.x, remembers_flag) ? memory_of(cell) : nothing;
    if (traits[origin].when_hot.at == no_heat) origin = nothing;
    if (origin != nothing) setting.at = traits[origin].when_hot.at - undercooling;
    return heat_of(cell.x) < setting.at ? transformed(place, cell, setting, origin) : cell;
}

bool touches(ivec2 place, uint flag) {
    for (int side = 0; side < 4; ++side)
        if (has(word_at(place + side_at(side)), flag)) return true;
    return false;
}

// Returns the factor by which the eight neighbors multiply a cell's chance to catch fire. A flame or an
// explosive is gone in a moment, so it counts four times as much as burning fuel. No fire crosses a diagonal
// wall.
uint tries_to_light(ivec2 place) {
    uint fires = 0u;
    for (int index = 0; index < 9; ++index) {
        uint word = word_at(place + ivec2(index % 3 - 1, index / 3 - 1));
        if (index != 4 && (is_burning(word) || has(word, ignites_flag))) fires |= 1u << index;
    }
    uint tries = 0u;
    for (; fires != 0u; fires &= fires - 1u) {
        ivec2 way = ivec2(findLSB(fires) % 3 - 1, findLSB(fires) / 3 - 1);
        uint word = word_at(place + way);
        bool is_walled = way.x != 0 && way.y != 0 && material_of(word) != material_of(word_at(place)) &&
                         weight_of(word_at(place + ivec2(way.x, 0))) < 0 &&
                         weight_of(word_at(place + ivec2(0, way.y))) < 0;
        if (!is_walled) tries += has(word, ignites_flag | explosive_flag) ? 4u : 1u;
    }
    return tries;
}

bool catches_fire(ivec2 place, uint word) {
    uint flammability = traits[material_of(word)].flammability;
    if (heat_of(word) > traits[material_of(word)].ignites_at)
        return succeeds(place, for_catching, flammability != 0u ? flammability : certain);
    // Only the surface of a liquid burns.
    if (flammability == 0u || (has(word, liquid_flag) && !has(word, explosive_flag) && !touches(place, airy_flag)))
        return false;
    return succeeds(place, for_catching, flammability * tries_to_light(place));
}

// Ages a cell, and turns it into `products` when its life ends. Its stage advances in random multiples of two,
// so that it runs out after `ticks` on average.
uvec2 aged(ivec2 place, uvec2 cell, int ticks, uint products) {
    stir(place);
    uint stride = 2u * ((stages / 2u + random(place, for_age) % uint(ticks)) / uint(ticks));
    if (state_of(cell.x) % stages + stride < stages) return uvec2(with_state(cell.x, state_of(cell.x) + stride), cell.y);
    if (must_land_first(place, products)) return cell;
    uint remains = product_of(products, place);
    int least_heat = is_burning(cell.x) ? traits[material_of(cell.x)].burn_heat / 2 : -no_heat;
    return made(place, remains, max(traits[remains].heat, least_heat));
}

uvec2 burnt(ivec2 place, uvec2 cell) {
    uint fuel = material_of(cell.x);
    if (has(cell.x, explosive_flag)) {
        uint remains = product_of(traits[fuel].burns_into, place);
        if (remains == nothing) remains = traits[fuel].flame;
        return made(place, remains, traits[remains].heat);
    }
    if (!has(cell.x, waterproof_flag) && touches(place, douses_flag))
        return uvec2(with_heat(with_state(cell.x, doused_state + stages - 1u), min(heat_of(cell.x), doused_heat)), cell.y);
    if (has(cell.x, liquid_flag) && !touches(place, airy_flag) && succeeds(place, for_smothering, certain / 8u))
        return uvec2(with_state(cell.x, 0u), cell.y);
    cell.x = with_heat(cell.x, max(heat_of(cell.x), traits[fuel].burn_heat));
    return aged(place, cell, traits[fuel].burn_time, traits[fuel].burns_into);
}

uvec2 changed(ivec2 place) {
    uvec2 cell = cell_at(place);
    uint material = material_of(cell.x);
    if (material == boundary) return cell;
    uvec2 next = reacted(place, cell);
    if (next != cell) return next;
    if (material == nothing) return filled(place);
    if (has(cell.x, cloner_flag) && memory_of(cell) == nothing) cell = taught(place, cell);
    cell.x = with_heat(cell.x, conducted(place, cell.x));
    if (is_burning(cell.x)) return burnt(place, cell);

    cell = in_its_state(place, cell);
    if (material_of(cell.x) != material) return cell;
    uint state = state_of(cell.x);
    if (state > doused_state) return uvec2(with_state(cell.x, state - 1u > doused_state ? state - 1u : 0u), cell.y);
    if (catches_fire(place, cell.x)) return uvec2(with_state(cell.x, burning_state), cell.y);
    int lifetime = traits[material].lifetime;
    return lifetime > 0 && state < stages ? aged(place, cell, lifetime, traits[material].decays_into) : cell;
}

// Returns a cell's value after one of the four passes of a tick: falling, sliding, spreading and changing.
uvec2 pulled(ivec2 place, int pass) {
    if (pass == 3) return changed(place);
    return cell_at(pass == 0 ? source_in_fall(place) : source_in_swap(place, pass == 1));
}

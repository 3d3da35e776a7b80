// The rules for how atoms move. In each pass, a cell works out where its next atom comes from. The two cells of
// a move always agree on it, since it depends only on the last pass and on random numbers that are seeded by
// the place.
//
// The host must define `traits`, `recipes`, `lists`, `key`, `tick`, `air_heat`, `cell_at`, `word_at`,
// `is_awake` and `stir`.

const uint for_fall = 1u;
const uint for_slide = 2u;
const uint for_spread = 3u;
const uint for_reach = 4u;

const int longest_spurt = 6;  // how far pressed fluid can jump past its edge, in cells

const ivec2 downward = ivec2(0, 1);

uint scrambled(uint bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

// Returns a hash of a position, which is the same in every tick.
uint position_hash(ivec2 place) {
    return scrambled(uint(place.x) * 0x9e3779b1u + uint(place.y) * 0x7f4a7c15u);
}

// Returns a random number from 0 to `certain` - 1.
uint random(ivec2 place, uint purpose) {
    return scrambled(position_hash(place) ^ (key + purpose * 0x632be5abu)) >> 8;
}

// Returns true with the given chance. It keeps the tile awake either way, so that a failed try is repeated.
bool succeeds(ivec2 place, uint purpose, uint chance) {
    if (chance == 0u) return false;
    stir(place);
    return random(place, purpose) < chance;
}

bool has(uint word, uint flag) {
    return (traits[material_of(word)].flags & flag) != 0u;
}

int weight_of(uint word) {
    return traits[material_of(word)].weight;
}

// Returns whether `heavy` can sink through `light`. A grain never sinks through another grain.
bool sinks_through(uint heavy, uint light) {
    if (weight_of(light) < 0 || weight_of(heavy) <= weight_of(light)) return false;
    return has(light, airy_flag | liquid_flag) || has(heavy, liquid_flag);
}

bool drops_through(uint heavy, uint light) {
    return has(heavy, loose_flag) && has(light, airy_flag);
}

uint sinking_chance(uint heavy, uint light) {
    // A falling atom pauses now and then, so that atoms do not fall in lockstep.
    if (drops_through(heavy, light)) return certain - certain / 16u;
    if (has(heavy, airy_flag)) return has(light, plasma_flag) ? certain / 2u : certain / 4u;
    uint flow = min(has(heavy, liquid_flag) ? traits[material_of(heavy)].spread : certain,
                    has(light, liquid_flag) ? traits[material_of(light)].spread : certain);
    return certain / 16u + flow / 2u;
}

// Returns where a cell's atom comes from in the pass for falling and rising. Each column is divided into blocks
// of four cells, and each block is partly sorted by weight, in two sweeps of a bubble sort. The blocks shift by
// two cells in each tick, so an atom can fall two cells per tick.
ivec2 source_in_fall(ivec2 place) {
    int top = place.y - ((place.y + int(position_hash(ivec2(place.x, 0)) & 3u) + 2 * tick) & 3);
    uint words[4];
    int rows[4];
    for (int index = 0; index < 4; ++index) {
        ivec2 cell = ivec2(place.x, top + index);
        words[index] = is_awake(cell) ? word_at(cell) : boundary;
        rows[index] = cell.y;
    }
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (int upper = 2; upper >= sweep; --upper) {
            uint heavy = words[upper];
            uint light = words[upper + 1];
            if (!sinks_through(heavy, light) || (sweep == 1 && !drops_through(heavy, light))) continue;
            if (!succeeds(ivec2(place.x, top + upper), for_fall, sinking_chance(heavy, light))) continue;
            words[upper] = light;
            words[upper + 1] = heavy;
            int row = rows[upper];
            rows[upper] = rows[upper + 1];
            rows[upper + 1] = row;
        }
    }
    return ivec2(place.x, rows[place.y - top]);
}

// Returns whether an atom rests on something. Falling atoms travel in clumps of two or three, so this looks
// three cells down for air.
bool has_landed(ivec2 place, uint word) {
    if (sinks_through(word, word_at(place + downward))) return false;
    for (int depth = 1; depth <= 3; ++depth) {
        uint under = word_at(place + downward * depth);
        if (has(under, airy_flag)) return false;
        if (weight_of(under) < 0) break;
    }
    return true;
}

// Returns the width in cells of one step of the slope that a powder can hold here. The width is dithered by
// position. A width of 0 means a slope that is steeper than a diagonal.
int tread_at(ivec2 place, uint word) {
    return (traits[material_of(word)].repose_run + int(position_hash(place) & 255u)) >> 8;
}

// Returns the direction in which a row's atoms slide in this tick. It alternates by row and by tick, so that a
// grain keeps its direction as it goes down a slope.
ivec2 slide_from(int row) {
    return ivec2(((row + tick) & 1) * 2 - 1, 1);
}

// Returns whether the atom at `place` takes the diagonal step `way`. The step needs a passable cell beside it,
// so that nothing crosses a thin diagonal wall.
bool slides(ivec2 place, ivec2 way) {
    uint upper = word_at(place);
    uint lower = word_at(place + way);
    if (!sinks_through(upper, lower)) return false;
    uint beside = word_at(place + ivec2(way.x, 0));
    if (has(upper, airy_flag)) {
        if (!has(beside, airy_flag) && !has(word_at(place + downward), airy_flag)) return false;
        uint gas = material_of(upper) == nothing ? lower : upper;
        return succeeds(place, for_slide, traits[material_of(gas)].spread / 2u);
    }
    if (!has(upper, liquid_flag | powder_flag) || !sinks_through(upper, beside) || !has_landed(place, upper))
        return false;
    bool is_steep = has(upper, powder_flag) && tread_at(place, upper) == 0;
    if (is_steep && !sinks_through(upper, word_at(place + way + downward))) return false;
    uint spread = traits[material_of(upper)].spread;
    return succeeds(place, for_slide, has(lower, airy_flag) ? spread : spread / 2u);
}

// Returns the horizontal step that all atoms of a row try in this tick. It is up to 256 cells long. Its upper
// limit is a random power of two, so that every scale of length is tried about as often.
ivec2 spread_from(int row) {
    uint roll = random(ivec2(0, row), for_reach);
    int reach = 1 + int(roll >> 8 & ((1u << (roll & 255u) % 9u) - 1u));
    return ivec2(((row + tick) & 1) == 0 ? reach : -reach, 0);
}

// Returns whether the atom `word` would be supported at `place`, and so would not go on in the direction
// `fall`.
bool is_ledge(ivec2 place, uint word, ivec2 fall) {
    uint ahead = word_at(place + fall);
    return fall.y > 0 ? !sinks_through(word, ahead) : !sinks_through(ahead, word);
}

bool is_lighter_fluid(uint word, uint other, ivec2 fall) {
    if (!has(other, airy_flag | liquid_flag)) return false;
    return fall.y > 0 ? sinks_through(word, other) : has(other, airy_flag) && sinks_through(other, word);
}

// Returns whether the atom at `place` takes the horizontal step `way`. A fluid may do so in two cases. If more
// fluid presses on it, it may pass through its own kind to just beyond the edge of that. Otherwise it may run
// along a ledge to the first drop. So it levels fast, and still comes to rest. A gas that is lighter than what
// it meets does the same upside down.
bool spreads(ivec2 place, ivec2 way) {
    uint word = word_at(place);
    uint target = word_at(place + way);
    if (material_of(word) == nothing || !has(word, airy_flag | liquid_flag | powder_flag)) return false;
    ivec2 fall = has(word, airy_flag) && weight_of(word) < weight_of(target) ? -downward : downward;
    if (!is_lighter_fluid(word, target, fall) || !is_ledge(place, word, fall)) return false;

    bool is_powder = has(word, powder_flag);
    uint spread = traits[material_of(word)].spread;
    int reach = abs(way.x);
    if (reach > (is_powder ? tread_at(place, word) : 1 + int(spread >> 16))) return false;
    if (has(word, loose_flag) && !has_landed(place, word)) return false;

    uint load = word_at(place - fall);
    bool is_laden = fall.y > 0 && has(load, loose_flag) && !sinks_through(word, load);
    bool spurts = !is_powder && (is_laden || material_of(load) == material_of(word));
    bool runs_off = !is_ledge(place + way, word, fall);
    int gaps = 0;
    for (int gone = 1; gone < reach && (spurts || runs_off); ++gone) {
        ivec2 cell = place + ivec2(sign(way.x) * gone, 0);
        uint passed = word_at(cell);
        if (!is_powder && material_of(passed) == material_of(word)) continue;
        if (!is_lighter_fluid(word, passed, fall)) return false;
        spurts = spurts && ++gaps < longest_spurt;
        runs_off = runs_off && is_ledge(cell, word, fall);
    }
    if (!spurts && !runs_off) return false;
    if (!is_awake(place + way)) stir(place + way);
    return succeeds(place, for_spread, spread);
}

bool wants_to_move(ivec2 place, bool is_sliding) {
    ivec2 way = is_sliding ? slide_from(place.y) : spread_from(place.y);
    return (is_sliding ? slides(place, way) : spreads(place, way)) && is_awake(place) && is_awake(place + way);
}

// Returns where a cell's atom comes from in the sliding or the spreading pass. Each cell has one possible
// target, and is the possible target of one other cell. An atom swaps with its target if it wants to move, and
// the target's atom does not.
ivec2 source_in_swap(ivec2 place, bool is_sliding) {
    bool goes = wants_to_move(place, is_sliding);
    ivec2 way = is_sliding ? slide_from(goes ? place.y : place.y - 1) : spread_from(place.y);
    ivec2 other = goes ? place + way : place - way;
    return goes == wants_to_move(other, is_sliding) ? place : other;
}

// Returns the cell that the atom at `place` wants to move to, on the atomic schedule.
ivec2 target_in_push(ivec2 place) {
    uint word = word_at(place);
    uint under = word_at(place + downward);
    if (sinks_through(word, under)) {
        if (succeeds(place, for_fall, sinking_chance(word, under))) {
            bool goes_on = drops_through(word, under) && drops_through(word, word_at(place + downward * 2));
            return place + downward * (goes_on ? 2 : 1);
        }
    }
    if (wants_to_move(place, true)) return place + slide_from(place.y);
    return wants_to_move(place, false) ? place + spread_from(place.y) : place;
}

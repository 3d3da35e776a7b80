// The atomic schedule, which works within one buffer. Pass 0 moves atoms, and pass 1 changes them. The host
// defines PASS.
layout(local_size_x = 64, local_size_y = 4) in;

// Tries to lock a cell that still holds `word`, by compare-and-swap. A locked cell looks like a wall to all
// other invocations, so none of them has to wait.
bool claim(ivec2 place, uint word) {
    if (material_of(word) == boundary) return false;
    return !is_inside(place) || atomicCompSwap(cells[index_of(place)].x, word, boundary) == word;
}

void release(ivec2 place, uvec2 cell) {
    if (!is_inside(place)) return;
    cells[index_of(place)].y = cell.y;
    memoryBarrierBuffer();
    atomicExchange(cells[index_of(place)].x, cell.x);
    mark_tile_active(place);
}

void move(ivec2 place) {
    uint word = word_at(place);
    ivec2 target = target_in_push(place);
    uint other = word_at(target);
    // The move is checked again, since another invocation may have changed either cell while the target was
    // being chosen.
    if (target == place || !(sinks_through(word, other) || (has(word, airy_flag) && has(other, airy_flag)))) return;
    if (!claim(place, word)) return;
    bool has_both = claim(target, other);
    memoryBarrierBuffer();
    uvec2 own = uvec2(word, cell_at(place).y);
    uvec2 theirs = uvec2(other, cell_at(target).y);
    release(place, has_both ? theirs : own);
    if (has_both) release(target, own);
}

// Applies the rules of changes.glsl. One invocation computes both cells of a pair, so that a reaction is never
// half done.
void change(ivec2 place) {
    ivec2 partner = partner_of(place);
    bool is_paired = is_inside(partner) && is_awake(partner);
    if (is_paired && partner.x + partner.y < place.x + place.y) return;
    uvec2 next[2];
    for (int index = 0; index <= int(is_paired); ++index) next[index] = changed(index == 0 ? place : partner);
    if (next[0] != cell_at(place)) release(place, next[0]);
    if (is_paired && next[1] != cell_at(partner)) release(partner, next[1]);
}

void main() {
    ivec2 place = own_place();
    if (!is_inside(place)) return;
    if (PASS == 0)
        move(place);
    else
        change(place);
    if (is_own_tile_active) mark_tile_active(place);
}

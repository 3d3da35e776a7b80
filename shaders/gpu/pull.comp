// One pass of the pull schedule, which reads one buffer and writes the other. The host defines PASS.
layout(local_size_x = 64, local_size_y = 4) in;

void main() {
    ivec2 place = own_place();
    if (!is_inside(place)) return;
    uvec2 next = pulled(place, PASS);
    next_cells[index_of(place)] = next;
    if (is_own_tile_active || next != cell_at(place)) mark_tile_active(place);
}

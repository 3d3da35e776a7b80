// Gathers evenly spaced cells, for a small picture of the whole.
layout(local_size_x = 8, local_size_y = 8) in;

uniform ivec2 count;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, count))) next_cells[at.y * count.x + at.x] = cell_at(at * world_size / count);
}

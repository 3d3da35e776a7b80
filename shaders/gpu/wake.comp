// Builds the list of the tiles that are awake in this tick.
layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    ivec2 corner = ivec2(gl_GlobalInvocationID.xy) * tile_side;
    if (!is_inside(corner)) return;
    bool is_near_activity = false;
    for (int index = 0; index < 9; ++index) {
        ivec2 near = corner + ivec2(index % 3 - 1, index / 3 - 1) * tile_side;
        if (is_inside(near) && uint(steps) - tiles[tile_of(near)].last_active_step <= steps_to_sleep) is_near_activity = true;
    }
    tiles[tile_of(corner)].is_awake = uint(is_near_activity);
    if (is_near_activity) awake_tiles[atomicAdd(awake_count, 1u)] = uint(tile_of(corner));
}

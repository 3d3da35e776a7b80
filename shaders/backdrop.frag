// Draws what is behind the world: a sky with clouds, stars and hills, and the back walls of rooms. The alpha says
// which, as common.glsl describes.
uniform usampler2D walls;  // as back_walls.hpp describes
out vec4 pixel;

float ridge(float x, float width, float seed) {
    float place = x / width;
    float eased = floor(place) + smoothstep(0.0, 1.0, fract(place)) + 0.5;
    return noise(vec2(eased, seed)).x * 0.8 + noise(vec2(place * 4.7, seed + 9.0)).y * 0.2;
}

float cloud_at(vec2 place) {
    return noise(place * vec2(3.0, 11.0)).z * 0.62 + noise(place * vec2(13.0, 31.0)).w * 0.26 + noise(place * vec2(41.0, 67.0)).x * 0.12;
}

vec3 sky_at(vec2 cell) {
    vec3 sky = plain_sky(cell);
    vec2 place = cell / world_size.y;
    vec2 chance = noise(floor(cell / frame.z) + 0.5).xy + noise(floor(cell / frame.z / 61.0) * 7.0 + floor(cell.yx / frame.z) + 0.5).zw;
    sky += shelter.z * step(3.45, chance.x + chance.y) * max(0.0, 0.75 - place.y) * (chance.x - 1.3);
    // A cloud has three flat tones, and is lightest on top.
    float cloud = cloud_at(place) - 0.25 * smoothstep(0.25, 0.6, place.y);
    float top = step(cloud_at(place - vec2(0.003, 0.009)) + 0.015, cloud_at(place));
    sky = mix(sky, horizon * 1.17, 0.1 * step(0.6, cloud) + step(0.655, cloud) * (0.17 + 0.13 * top));

    // Each range of hills is darker than the one behind it, and stands in haze.
    vec3 land = zenith * vec3(0.62, 0.74, 0.62);
    float far = place.y - 0.5 - 0.24 * ridge(place.x, 0.3, 3.5);
    float near = place.y - 0.68 - 0.2 * ridge(place.x, 0.21, 21.5) + 0.014 * noise(vec2(cell.x * 0.6, 7.5)).x;
    if (far > 0.0) sky = mix(sky, land, 0.14 + 0.16 * exp(-far * 9.0));
    if (near > 0.0) sky = mix(sky, land, 0.24 + 0.18 * exp(-near * 9.0));
    return sky;
}

// Returns the brightness of courses of blocks of a size, each of its own tone, with dark joints.
float courses(vec2 cell, vec2 size, float variety) {
    float course = floor(cell.y / size.y);
    vec2 place = vec2(cell.x + floor(size.x * fract(course * 0.5)), cell.y);
    vec2 within = mod(place, size);
    float tone = noise(floor(place / size) + 0.5).x - 0.5;
    return within.x < 1.0 || within.y < 1.0 ? 0.8 : 1.0 + tone * variety;
}

vec3 wall_at(vec2 cell, vec3 color, int pattern) {
    vec4 blotch = noise(cell / vec2(15.0, 9.0));
    float streak = noise(cell * vec2(1.0, 0.07) + 0.5).y;
    // The rock of a cave is in ledges, each lit along its top.
    float ledge = fract(cell.y / 13.0 + blotch.x * 1.3 + noise(cell / 4.0).z * 0.16);
    float brightness = 1.0 + 0.1 * (blotch.y - 0.5);
    if (pattern == pattern_wood) brightness = courses(cell.yx, vec2(90.0, 7.0), 0.12) + 0.08 * (streak - 0.5);
    if (pattern == pattern_bricks) brightness = courses(cell, vec2(10.0, 5.0), 0.16);
    if (pattern == pattern_metal || pattern == pattern_slabs) brightness = courses(cell, vec2(24.0, 16.0), 0.06);
    if (pattern == pattern_rock || pattern == pattern_soil) brightness = 1.04 - 0.07 * floor(ledge * 3.0) + 0.12 * (blotch.y - 0.5);
    // A wall is duller than the matter in front of it, so that the two are never confused.
    return mix(color, vec3(dot(color, vec3(0.36, 0.5, 0.14))), 0.45) * 0.7 * brightness;
}

// Returns how many of the texels at some distance to each side are a wall, from 0 to 1.
float enclosure(int distance) {
    ivec2 own = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(walls, 0) - 1;
    uint flags = (texelFetch(walls, max(own - ivec2(distance, 0), 0), 0).w >> 7) + (texelFetch(walls, max(own - ivec2(0, distance), 0), 0).w >> 7) * 2u +
                 (texelFetch(walls, min(own + ivec2(distance, 0), last), 0).w >> 7);
    return float(flags) / 4.0;
}

void main() {
    vec2 cell = cell_of(gl_FragCoord.xy);
    uvec4 wall = texelFetch(walls, ivec2(gl_FragCoord.xy), 0);
    pixel = vec4(sky_at(cell), 0.0);
    if (wall.w == 0u) return;
    bool is_ruin = (wall.w & 32u) != 0u;
    float inside = 0.55 * enclosure(2) + 0.45 * enclosure(5);
    // A room is shaded in its corners. A ruin is sooty in patches, and charred along its broken edge.
    float shade = is_ruin ? (0.25 + 0.6 * inside * inside) * (0.6 + 0.6 * noise(cell / vec2(6.0, 17.0)).x) : 0.6 + 0.4 * inside;
    pixel.rgb = wall_at(floor(cell), vec3(wall.rgb) / 255.0, int(wall.w & 31u)) * shade;
    pixel.a = is_ruin ? backdrop_ruin : (wall.w & 64u) != 0u ? backdrop_sunlit_room : backdrop_room;
}

// Interpolates the light of the probes for the air, with a texel for each 2 x 2 cells. Probes that are in a wall
// or behind one are left out, so the light ends at the wall's own cells and not at the edge of a block.
uniform sampler2D probes;
uniform sampler2D scene;
uniform sampler2D seeped;
uniform sampler2D colors;
uniform sampler2D backdrop;
uniform float block;
out vec4 pixel;

bool is_wall(ivec2 texel) {
    return !is_clear(look_at(colors, texel));
}

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * 2;
    ivec2 own = corner;
    for (int index = 1; index < 4; ++index)
        if (is_wall(own)) own = corner + ivec2(index & 1, index >> 1);

    // The place is in blocks, from the middle of the first. It must stay short of each block that has a wall.
    vec2 least = vec2(-1e4);
    vec2 most = vec2(1e4);
    for (int distance = 4; distance > 0; --distance) {
        vec2 after = floor(vec2(own + distance) / block) - 1.0;
        vec2 before = floor(vec2(own - distance) / block) + 1.0;
        if (is_wall(own + ivec2(distance, 0))) most.x = after.x;
        if (is_wall(own + ivec2(0, distance))) most.y = after.y;
        if (is_wall(own - ivec2(distance, 0))) least.x = before.x;
        if (is_wall(own - ivec2(0, distance))) least.y = before.y;
    }
    vec2 plain_place = gl_FragCoord.xy * 2.0 / block;
    vec2 place = max(min(plain_place - 0.5, most), least);

    // A gap that is too narrow for a probe has the light of the solids around it, but indoors not their daylight.
    float weights = 0.02;
    vec4 sum = textureLod(seeped, plain_place / vec2(textureSize(seeped, 0)), 0.0) * weights;
    if (is_indoors(texelFetch(backdrop, own, 0))) sum.a = 0.0;
    for (int index = 0; index < 4; ++index) {
        vec2 probe = floor(place) + vec2(index & 1, index >> 1);
        ivec2 texel = clamp(ivec2(probe), ivec2(0), textureSize(probes, 0) - 1);
        vec2 nearness = 1.0 - abs(probe - place);
        float weight = texelFetch(scene, texel, 0).a < 0.5 && all(lessThanEqual(least, most)) ? nearness.x * nearness.y : 0.0;
        sum += texelFetch(probes, texel, 0) * weight;
        weights += weight;
    }
    pixel = sum / weights;
}

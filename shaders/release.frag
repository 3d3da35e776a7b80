// Makes the scene that the rays cross, from the blocks of emit.frag and in their format. A block that has both a
// wall and a lamp would shine to both sides of the wall, so its light is moved to the next block on the lamp's
// side. The light of flames is added.
uniform sampler2D blocks;
uniform sampler2D facings;
uniform sampler2D flames;
uniform sampler2D backdrop;
uniform float block;
out vec4 pixel;

const float no_light = 64.0 / 255.0;

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy);
    pixel = texelFetch(blocks, own, 0);
    // Rays that leave by the top see the sky. So a room whose ceiling is out of view is closed off there.
    if (own.y == 0 && is_indoors(textureLod(backdrop, vec2(gl_FragCoord.x * block, 0.5) * texel_size, 0.0))) pixel.a = 1.0;
    if (pixel.a > 0.5) {
        pixel.rgb = min(pixel.rgb, no_light);
        return;
    }
    for (int side = 0; side < 4; ++side) {
        ivec2 way = (side < 2 ? ivec2(0, 1) : ivec2(1, 0)) * ((side & 1) * 2 - 1);
        ivec2 other = clamp(own - way, ivec2(0), textureSize(blocks, 0) - 1);
        vec4 neighbor = texelFetch(blocks, other, 0);
        vec2 facing = texelFetch(facings, other, 0).xy - 0.5;
        float share = max(0.0, dot(facing, vec2(way))) / (abs(facing.x) + abs(facing.y) + 0.001);
        if (neighbor.a > 0.5 && share > 0.3) pixel.rgb += max(neighbor.rgb - no_light, 0.0) * share;
    }
    vec3 flame = textureLod(flames, gl_FragCoord.xy * block * texel_size, 0.0).rgb;
    pixel.rgb += flame * flame * vec3(0.9, 0.56, 0.5);
}

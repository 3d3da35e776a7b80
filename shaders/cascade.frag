// Computes one level of the radiance cascades. Each level has probes twice as far apart as the level below,
// with four times the rays, and each ray covers an interval four times as long. A texel is the mean of four
// neighboring rays of one probe, each merged with what the level above sees beyond it. Its color is the light,
// and its alpha is how much of the sky is visible.
uniform sampler2D scene;
uniform sampler2D farther;
uniform vec2 cascade_size;
uniform float level;
uniform float is_last;
uniform float block_cells;
out vec4 pixel;

const float first_stretch = 1.5;  // the length of a ray at level 0, in blocks

vec4 beyond(vec2 place, float ray, vec2 way) {
    if (is_last > 0.0) return vec4(0.0, 0.0, 0.0, 1.0 - 0.6 * way.y);
    float tiles = exp2(level + 1.0);
    vec2 tile_size = cascade_size / tiles;
    vec2 tile = vec2(mod(ray, tiles), floor(ray / tiles));
    return unpacked_light(textureLod(farther, (tile * tile_size + clamp(place / tiles, vec2(0.5), tile_size - 0.5)) / cascade_size, 0.0));
}

void main() {
    float tiles = exp2(level);
    vec2 tile_size = cascade_size / tiles;
    vec2 tile = floor(gl_FragCoord.xy / tile_size);
    vec2 probe = (gl_FragCoord.xy - tile * tile_size) * tiles;
    float start = first_stretch * (tiles * tiles - 1.0) / 3.0;
    float detail = max(0.0, level - 1.0);
    float steps = ceil(first_stretch * tiles * tiles / exp2(detail));
    float stride = first_stretch * tiles * tiles / steps;

    vec4 sum = vec4(0.0);
    for (float fan = 0.0; fan < 4.0; ++fan) {
        float ray = (tile.y * tiles + tile.x) * 4.0 + fan;
        float angle = (ray + 0.5) * 6.2831853 / (4.0 * tiles * tiles);
        vec2 way = vec2(cos(angle), sin(angle));
        vec3 light = vec3(0.0);
        vec3 clear = vec3(1.0);
        for (float along = 0.5; along < steps; ++along) {
            vec2 at = (probe + way * (start + along * stride)) / cascade_size;
            // The world is taken to continue past the texture's sides as it is at the edge. Above the texture
            // is the sky.
            if (at.y < 0.0 || clear.r + clear.g + clear.b < 0.01) break;
            vec4 met = textureLod(scene, at, detail);
            vec3 net = (met.rgb - 64.0 / 255.0) / 0.75;
            vec3 passed = exp((min(net, 0.0) * 0.17 * block_cells - met.a * (3.0 + 4.0 * met.a)) * stride);
            bool is_within = at == clamp(at, 0.0, 1.0);
            light += clear * sqrt(sqrt(passed)) * max(net - 0.003, 0.0) * (is_within ? stride * block_cells * 0.5 : 0.0);
            clear *= passed;
        }
        sum += vec4(light, 0.0) + vec4(clear, dot(clear, vec3(1.0 / 3.0))) * beyond(probe, ray, way);
    }
    pixel = packed_light(sum / 4.0);
}

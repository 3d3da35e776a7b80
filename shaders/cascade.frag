// Computes one level of the radiance cascades. Each level has probes twice as far apart as the level below,
// with four times the rays, and each ray covers an interval four times as long. A texel is the mean of four
// neighboring rays of one probe, each merged with what the level above sees beyond it. Its color is the light,
// and its alpha is how much of the sky is visible. Lengths are in blocks.
uniform sampler2D scene;
uniform sampler2D farther;
uniform vec2 cascade_size;
uniform float level;
uniform float detail;  // the mipmap of the scene that the rays read
uniform float is_last;
uniform float block_cells;
out vec4 pixel;

const float first_stretch = 1.5;  // the length of a ray at level 0
const float extinction = 7.0;     // of an opaque block, for each block of a ray's length

float opacity_at(vec2 place) {
    return textureLod(scene, place / cascade_size, 0.0).a;
}

// Returns the place at which a probe reads the level above. That is the probe's own place, but moved away from
// those of the four nearest probes above that are behind a wall, whose light would otherwise leak through it.
// Along each axis, one of them is half a spacing away and the other one and a half.
vec2 parent_place(vec2 probe, float spacing) {
    vec2 to_far = sign(fract(probe / (2.0 * spacing)) - 0.5);
    vec2 near_opacity = vec2(0.0);
    vec2 far_opacity = vec2(0.0);
    for (float along = 0.75; along < 1.5 * spacing && is_last == 0.0; ++along) {
        vec2 offset = to_far * along;
        far_opacity += vec2(opacity_at(probe + vec2(offset.x, 0.0)), opacity_at(probe + vec2(0.0, offset.y)));
        if (along < 0.5 * spacing + 0.5)
            near_opacity += vec2(opacity_at(probe - vec2(offset.x, 0.0)), opacity_at(probe - vec2(0.0, offset.y)));
    }
    vec2 far_share = 1.0 / (1.0 + 3.0 * exp(clamp(extinction * (far_opacity - near_opacity), -20.0, 20.0)));
    return probe + to_far * spacing * (2.0 * far_share - 0.5);
}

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
    vec2 parent = parent_place(probe, tiles);
    float start = first_stretch * (tiles * tiles - 1.0) / 3.0;
    float steps = ceil(first_stretch * tiles * tiles / exp2(detail));
    float stride = first_stretch * tiles * tiles / steps;
    // The rays of the level below end at other places than these begin, and a wall could lie in the gap. So each
    // ray first takes some steps in which it is only blocked, and gathers no light.
    float lead = ceil(min(start, tiles) / stride);

    vec4 sum = vec4(0.0);
    for (float fan = 0.0; fan < 4.0; ++fan) {
        float ray = (tile.y * tiles + tile.x) * 4.0 + fan;
        float angle = (ray + 0.5) * 6.2831853 / (4.0 * tiles * tiles);
        vec2 way = vec2(cos(angle), sin(angle));
        vec3 light = vec3(0.0);
        vec3 clear = vec3(1.0);
        for (float along = 0.5 - lead; along < steps; ++along) {
            vec2 at = (probe + way * (start + along * stride)) / cascade_size;
            // The world is taken to continue past the texture's sides as it is at the edge. Above the texture
            // is the sky.
            if (at.y < 0.0 || clear.r + clear.g + clear.b < 0.003) break;
            vec4 met = textureLod(scene, at, detail);
            vec3 net = along > 0.0 ? (met.rgb - 64.0 / 255.0) / 0.75 : vec3(0.0);
            vec3 passed = exp((min(net, 0.0) * 0.17 * block_cells - met.a * extinction) * stride);
            bool is_within = at == clamp(at, 0.0, 1.0);
            light += clear * sqrt(sqrt(passed)) * max(net - 0.003, 0.0) * (is_within ? stride * block_cells * 0.5 : 0.0);
            clear *= passed;
        }
        sum += vec4(light, 0.0) + vec4(clear, dot(clear, vec3(1.0 / 3.0))) * beyond(parent, ray, way);
    }
    pixel = packed_light(sum / 4.0);
}

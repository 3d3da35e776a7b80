// Blurs the light of glowing matter along one axis, as far as the nearest wall. Two such passes spread it around
// corners, which stands in for the light that walls and floors reflect. The second adds that to the direct light.
uniform sampler2D source;
uniform sampler2D direct;
uniform sampler2D scene;
uniform ivec2 axis;
uniform float is_last;
out vec4 pixel;

const int reach = 11;  // in blocks
const float reflected = 0.75;

void main() {
    ivec2 own = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(scene, 0) - 1;
    bool is_in_wall = texelFetch(scene, own, 0).a > 0.5;
    vec4 sum = vec4(texelFetch(source, own, 0).rgb, 1.0);
    for (int side = -1; side < 2; side += 2) {
        for (int distance = 1; distance <= reach; ++distance) {
            ivec2 other = clamp(own + axis * side * distance, ivec2(0), last);
            if (is_in_wall || texelFetch(scene, other, 0).a > 0.5) break;
            sum += vec4(texelFetch(source, other, 0).rgb, 1.0) * float(reach + 1 - distance) / float(reach);
        }
    }
    vec3 blurred = sum.rgb / sum.a;
    vec4 seen = texelFetch(direct, own, 0);
    pixel = is_last > 0.0 ? vec4(max(seen.rgb, mix(seen.rgb, blurred, reflected)), seen.a) : vec4(blurred, 1.0);
}

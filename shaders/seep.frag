// Computes the light on solids. A probe inside a solid sees no light, so each block takes that of the nearest
// probes in the open, which fades with their distance.
uniform sampler2D probes;
uniform sampler2D scene;
out vec4 pixel;

void main() {
    vec2 size = vec2(textureSize(probes, 0));
    vec4 sum = vec4(0.0);
    float weights = 0.0;
    float unhidden = 1.0;
    for (int index = 0; index < 24; ++index) {
        float angle = float(index) * 2.39996;  // the golden angle, which spreads the samples evenly
        float distance = index == 0 ? 0.0 : 0.75 + float(index) * 0.2;
        vec2 place = (gl_FragCoord.xy + vec2(cos(angle), sin(angle)) * distance) / size;
        float open = 1.0 - textureLod(scene, place, 0.0).a;
        // The samples go outward, and an open one hides those beyond it. So the light of one side of a thin
        // floor does not reach what stands on the other.
        float weight = exp2(-1.7 * distance) * unhidden;
        unhidden *= 1.0 - 0.6 * open * open;
        // The light of fires and lamps reaches hardly more than one block into a solid.
        vec4 passed = vec4(vec3(exp2(-2.6 * max(0.0, distance - 1.15))), 1.0);
        // A probe in a wall is dark, so the filtered light is already weighted by how open the place is.
        sum += textureLod(probes, place, 0.0) * passed * open * weight;
        weights += open * open * weight;
    }
    pixel = sum / (weights + 0.07);
}

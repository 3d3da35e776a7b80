// Computes the light on solids. A probe inside a solid sees no light, so each texel takes the brightest light
// nearby, dimmed by its distance.
uniform sampler2D light;
uniform vec2 cascade_size;
out vec4 pixel;

void main() {
    pixel = textureLod(light, gl_FragCoord.xy / cascade_size, 0.0);
    for (int index = 0; index < 16; ++index) {
        float angle = float(index) * 2.39996;  // the golden angle, which spreads the samples evenly
        float distance = 1.0 + float(index) * 0.28;
        vec2 place = gl_FragCoord.xy + vec2(cos(angle), sin(angle)) * distance;
        pixel = max(pixel, textureLod(light, place / cascade_size, 0.0) * (1.18 - distance * 0.19));
    }
}

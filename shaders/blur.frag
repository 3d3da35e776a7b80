// One direction of a blur with a bright core and a long tail.
uniform sampler2D source;
uniform vec2 texel_size;
uniform vec2 direction;
out vec4 pixel;

void main() {
    vec2 middle = gl_FragCoord.xy * texel_size;
    vec2 stride = direction * texel_size;
    const float weights[5] = float[](0.2, 0.105, 0.06, 0.035, 0.015);
    pixel = texture(source, middle) * 0.17;
    for (int i = 0; i < 5; ++i) {
        vec2 offset = stride * (1.5 + 2.0 * float(i));
        pixel += (texture(source, middle + offset) + texture(source, middle - offset)) * weights[i];
    }
}

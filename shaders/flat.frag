// Lays the colored cells over the backdrop, with effects off.
uniform sampler2D colors;
out vec4 pixel;

void main() {
    Look own = look_at(colors, ivec2(gl_FragCoord.xy));
    float cover = own.kind == kind_gas ? 0.65 * own.cover : own.kind == kind_flame ? own.cover : 0.5 + 0.5 * own.cover;
    pixel = vec4(mix(plain_sky(cell_of(gl_FragCoord.xy)), own.color, cover), 1.0);
}

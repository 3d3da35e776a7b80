// Lays the colored cells over the backdrop, with effects off.
uniform sampler2D colors;
out vec4 pixel;

void main() {
    Look own = look_at(colors, ivec2(gl_FragCoord.xy));
    float cover = own.kind == kind_gas ? 0.65 * own.cover : own.kind == kind_flame ? own.cover : 0.5 + 0.5 * own.cover;
    // Clear liquid is darkened, or it would be lost against the day sky.
    vec3 color = own.kind == kind_liquid ? own.color * mix(0.45, 1.0, own.cover) : own.color;
    pixel = vec4(mix(plain_sky(cell_of(gl_FragCoord.xy)), color, cover), 1.0);
}

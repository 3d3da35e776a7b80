// Draws a flying or falling atom as a line along its path, which fades toward the tail. It also draws the cells
// of joints, as points.
layout(location = 0) in vec3 position;  // x and y in cells, and the opacity in z
layout(location = 1) in uvec4 atom;
uniform mat4 cells_to_clip;
uniform sampler2D light;
uniform float is_lit;  // 0 with effects off
out vec4 color;

void main() {
    Look look = look_of(atom);
    vec3 shown = look.kind == kind_liquid && look.glow == 0.0 ? mix(look.color, vec3(1.0), min(0.85, 1.6 * (1.0 - look.cover))) : look.color;
    if (is_lit > 0.0) {
        vec4 around = unpacked_light(textureLod(light, (position.xy - frame.xy) / frame.z * texel_size, 0.0));
        shown = mix(to_srgb(to_linear(shown) * illumination(around, shelter.x)), shown, look.burns ? 1.0 : look.glow);
    }
    color = vec4(shown, position.z * (look.kind == kind_gas ? look.cover * 0.5 : 1.0));
    gl_Position = cells_to_clip * vec4(position.xy, 0.0, 1.0);
    gl_PointSize = 1.0;
}

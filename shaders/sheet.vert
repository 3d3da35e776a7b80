// Draws a drop as a long, faint streak. Where many of them overlap, they add up to a sheet.
layout(location = 0) in vec3 position;  // x and y in cells, and the opacity in z
layout(location = 1) in uvec4 atom;
uniform mat4 cells_to_clip;
out vec4 color;

void main() {
    Look look = look_of(atom);
    // Air in falling liquid makes it pale, as far as the liquid is clear.
    color = vec4(mix(look.color, vec3(1.0), min(0.8, 1.3 * (1.0 - look.cover))), 1.0) * position.z * 0.26;
    gl_Position = cells_to_clip * vec4(position.xy, 0.0, 1.0);
}

// Draws a drop as a long, faint streak. Where many of them overlap, they add up to a sheet.
layout(location = 0) in vec3 position;  // x and y in cells, and the opacity in z
layout(location = 1) in uvec4 atom;
uniform mat4 cells_to_clip;
uniform float share;  // the weight of this frame in the exposure
out vec4 color;

void main() {
    color = vec4(look_of(atom).color, 1.0) * position.z * share * 0.42;
    gl_Position = cells_to_clip * vec4(position.xy, 0.0, 1.0);
}

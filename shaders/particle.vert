layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 atom;

uniform mat4 cells_to_clip;

flat out vec4 color;

void main() {
    color = atom_color(atom);
    gl_Position = cells_to_clip * vec4(position, 0.0, 1.0);
}

layout(location = 0) in vec2 position;
layout(location = 1) in uvec4 atom;
uniform mat4 cells_to_clip;
flat out vec4 color;

void main() {
    Look look = look_of(atom);
    bool is_drop = look.band > gas_band + 0.01 && look.band < liquid_band;
    color = is_drop ? vec4(look.color * 0.85 + 0.2, 1.0) : vec4(look.color, cover_of(look.band));
    gl_Position = cells_to_clip * vec4(position, 0.0, 1.0);
}

// Emits the quad that shows the world, as a strip of two triangles.
uniform mat4 cells_to_clip;
uniform vec4 shown;    // left, top, right and bottom, in cells

out vec2 texel;

void main() {
    vec2 cell = mix(shown.xy, shown.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    texel = (cell - frame.xy) / frame.z;
    gl_Position = cells_to_clip * vec4(cell, 0.0, 1.0);
}

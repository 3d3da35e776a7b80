// Emits one triangle that covers the viewport, at the depth that marks liquid in cells.frag.

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, -0.5, 1.0);
}

// Gives the share of a render target that is to fade away, as the alpha for blending.
uniform float share;
out vec4 pixel;

void main() {
    pixel = vec4(share);
}

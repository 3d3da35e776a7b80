// Scales the picture up to the window. Each cell is a flat color, and cells blend only across the one pixel
// that their edge runs through. So they stay crisp, and all the same size, at any zoom.
uniform sampler2D colors;
uniform float pixels_per_texel;

in vec2 texel;
out vec4 pixel;

void main() {
    vec2 edge = floor(texel + 0.5);
    vec2 sharpened = edge + clamp((texel - edge) * pixels_per_texel, -0.5, 0.5);
    pixel = texture(colors, sharpened * texel_size);
}

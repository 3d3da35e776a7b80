// Adds the flash and the ring of each young blast to the picture. The ring also bends what is seen through it.
uniform sampler2D picture;
uniform sampler2D colors;
uniform vec4 blasts[4];  // the center and the radius in cells, and the age in ticks
uniform float flashes;
out vec4 pixel;

void main() {
    vec2 cell = cell_of(gl_FragCoord.xy);
    float flash = 0.0;
    vec2 shove = vec2(0.0);
    for (int index = 0; index < 4; ++index) {
        vec4 blast = blasts[index];
        if (blast.w > 30.0) break;
        float distance = length(cell - blast.xy) + 0.01;
        float ring = max(0.0, 1.0 - abs(distance - blast.z * (0.5 + 0.42 * sqrt(blast.w * 2.0))) / 4.0) * (1.0 - blast.w / 30.0);
        shove -= (cell - blast.xy) / distance * ring * 3.0;
        flash += ring * ring * 0.16 + flashes * exp(-blast.w / 3.5) * blast.z * blast.z / (blast.z * blast.z + distance * distance * 0.5);
    }
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy) + ivec2(shove / frame.z), ivec2(0), textureSize(picture, 0) - 1);
    Look own = look_at(colors, texel);
    vec3 reflected = own.kind >= kind_liquid ? to_linear(own.color) * vec3(1.6, 1.2, 0.7) : vec3(0.5, 0.38, 0.2);
    pixel = exposed(to_linear(texelFetch(picture, texel, 0).rgb) + flash * reflected);
}

// Draws the backdrop: a sky with clouds, stars and hills, whose detail shows the refraction of water and hot
// air.
uniform vec3 shelter;  // as in lit.frag; z is the brightness of the stars
out vec4 pixel;

float ridge(float x, float width, float seed) {
    float place = x / width;
    float eased = floor(place) + smoothstep(0.0, 1.0, fract(place)) + 0.5;
    return noise(vec2(eased, seed)).x * 0.8 + noise(vec2(place * 4.7, seed + 9.0)).y * 0.2;
}

void main() {
    vec2 cell = cell_of(gl_FragCoord.xy);
    vec3 sky = plain_sky(cell);
    vec2 place = cell / world_size.y;
    float clouds = noise(place * vec2(3.0, 13.0)).z * 0.65 + noise(place * vec2(11.0, 37.0)).w * 0.35;
    sky = mix(sky, horizon * 1.15, smoothstep(0.55, 0.85, clouds) * 0.22);
    vec2 chance = noise(floor(cell / frame.z) + 0.5).xy + noise(floor(cell / frame.z / 61.0) * 7.0 + floor(cell.yx / frame.z) + 0.5).zw;
    sky += shelter.z * step(3.45, chance.x + chance.y) * max(0.0, 0.75 - place.y) * (chance.x - 1.3);
    if (place.y > 0.52 + 0.24 * ridge(place.x, 0.3, 3.5)) sky = mix(sky, zenith, 0.22) * 0.94;
    if (place.y > 0.68 + 0.2 * ridge(place.x, 0.21, 21.5)) sky = mix(sky, zenith, 0.25) * 0.9;
    pixel = vec4(sky, 1.0);
}

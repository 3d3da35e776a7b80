// Box2D calls the C library's sine and cosine, whose last bit differs from one platform to the next; in ten
// seconds that grows to metres. The program defines them itself, so the linker binds Box2D to these.
#include "scree/base/coords.hpp"

extern "C" {

float sinf(float x) {
    return scree::direction_at(x).y;
}

float cosf(float x) {
    return scree::direction_at(x).x;
}

void sincosf(float x, float* sinx, float* cosx) {
    const scree::Vec2 direction = scree::direction_at(x);
    *sinx = direction.y;
    *cosx = direction.x;
}
}

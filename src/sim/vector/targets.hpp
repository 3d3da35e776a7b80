#pragma once

// Comes before any Highway header. The scalar target is always built, as the plain version that tests
// hold the others to; SSSE3 is left out to save build time, since processors with it have SSE4 too.
#define HWY_COMPILE_ALL_ATTAINABLE
#ifdef __clang_analyzer__
// The linter would read the same code once for each target.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#else
#define HWY_DISABLED_TARGETS HWY_SSSE3
#endif

#pragma once

// The choice of instruction sets that Highway compiles for. Include this file before any Highway header.
//
// The scalar target is always built, as the reference that tests compare the others with. SSSE3 is left out,
// because processors with it have SSE4 too. AVX-512 is used only from Ice Lake and Zen 4 on (AVX3_DL). On
// earlier processors it lowers the clock speed, which costs the scalar rules more than its width saves.
#define HWY_COMPILE_ALL_ATTAINABLE
#if defined(__clang_analyzer__) || defined(SCREE_SANITIZED)
// The linter and the sanitizers would learn little from further targets, which take long to compile.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SSE4)
#else
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3)
#endif

cmake_minimum_required(VERSION 3.25)
project(scree VERSION 0.3.0 DESCRIPTION "A falling-sand sandbox" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(SCREE_TESTS "Build the tests" OFF)
option(SCREE_FUZZ "Build the fuzzers, which needs clang" OFF)
# Most of a file's time goes on its headers, so files are built in batches.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Build source files in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Files to a batch; 0 is a whole module")
option(SCREE_STRICT "Treat warnings as errors" OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(SCREE_SOURCES "" CACHE PATH "Build the libraries in, from the sources in this folder")
set(SCREE_SANITIZE "" CACHE STRING "Sanitizers to build with: 'address,undefined' or 'thread'")

include(third_party/libraries.cmake)

add_library(scree_options INTERFACE)
target_include_directories(scree_options INTERFACE include src)
target_compile_options(scree_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
  -Wno-missing-field-initializers $<$<BOOL:${SCREE_STRICT}>:-Werror>
  # g++ 12 raises these two inside its own std::string and std::variant.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>"
  # Its std::stable_sort calls a function that it deprecates.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  # Fused multiply-adds round differently, and a world must give one result on every processor.
  -ffp-contract=off
  # Neither changes a value; both let loops over floats be vectorised.
  -fno-math-errno -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Every processor since 2009 has these; without them, counting bits and rounding are library calls.
  target_compile_options(scree_options INTERFACE -mpopcnt -msse4.1)
  # Left to itself, g++ clears and copies masks with `rep stos` and `rep movs`, which are slow to start.
  target_compile_options(scree_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
  # Skylake and its kin decode a jump anew each time if it crosses such a boundary.
  target_compile_options(scree_options INTERFACE
    "$<$<CXX_COMPILER_ID:GNU>:-Wa,-mbranches-within-32B-boundaries>")
endif()
if(SCREE_SANITIZE)
  target_compile_options(scree_options INTERFACE -fsanitize=${SCREE_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(scree_options INTERFACE -fsanitize=${SCREE_SANITIZE})
  target_compile_definitions(scree_options INTERFACE _GLIBCXX_ASSERTIONS SCREE_SANITIZED)
endif()

add_subdirectory(src)
if(NOT SCREE_SOURCES)
  include(src/install/install.cmake)
endif()
if(SCREE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

find_package(Catch2 REQUIRED)
find_library(SCREE_GLPK glpk REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fuzz/")
add_executable(scree_tests)
target_include_directories(scree_tests PRIVATE .)
target_link_libraries(scree_tests PRIVATE Catch2::Catch2WithMain fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb
  PkgConfig::highway PkgConfig::xxhash ${SCREE_GLPK})
target_compile_definitions(scree_tests PRIVATE SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(scree_tests PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)

if(SCREE_SANITIZE STREQUAL "thread")
  # Only these share work among threads.
  list(FILTER sources INCLUDE REGEX "/(support/|game/|bodies/any_shape|app/guarded)")
  target_link_libraries(scree_tests PRIVATE scree_files)
else()
  target_link_libraries(scree_tests PRIVATE scree_cli glad glfw imgui)
  target_compile_definitions(scree_tests PRIVATE SCREE_PROGRAM="$<TARGET_FILE:scree>")
  add_dependencies(scree_tests scree)
endif()
target_sources(scree_tests PRIVATE ${sources})
# The tests are in two batches, so that two cores can build the tests.
set_target_properties(scree_tests PROPERTIES UNITY_BUILD_MODE GROUP)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP engine)
list(FILTER sources INCLUDE REGEX "/tests/(app|cli|files|net)/")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP app)
# Highway has this file include itself.
set_source_files_properties(sim/rows_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(Catch)
catch_discover_tests(scree_tests TEST_SPEC "~[long]")
if(NOT SCREE_SANITIZE)
  catch_discover_tests(scree_tests TEST_SPEC "[long]" TEST_LIST long_tests PROPERTIES LABELS long)
endif()

# Without SCREE_FUZZ it is not built, but the linter still finds it.
add_library(scree_fuzz_target OBJECT EXCLUDE_FROM_ALL fuzz/readers.cpp)
target_link_libraries(scree_fuzz_target PUBLIC scree_net BZip2::BZip2)
target_include_directories(scree_fuzz_target PRIVATE .)
if(SCREE_FUZZ)
  add_executable(scree_fuzz)
  target_link_libraries(scree_fuzz PRIVATE scree_fuzz_target)
  target_link_options(scree_fuzz PRIVATE -fsanitize=fuzzer)
endif()
target_compile_definitions(scree_fuzz_target PRIVATE SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(SCREE_SANITIZE)
  # The linker keeps the first copy of each inline function. The engine goes first, or it would call the copies
  # that the tests and the readers compile without optimization, and run several times slower.
  set(engine scree_script scree_world scree_sim scree_geometry scree_stress scree_bodies scree_game)
  list(TRANSFORM engine REPLACE ".+" "$<TARGET_FILE:\\0>")
  foreach(program IN ITEMS scree_tests scree_fuzz scree)
    if(TARGET ${program})
      target_link_options(${program} PRIVATE LINKER:--whole-archive ${engine} LINKER:--no-whole-archive)
    endif()
  endforeach()
endif()

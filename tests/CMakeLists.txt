find_package(Catch2 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(scree_tests ${sources})
target_include_directories(scree_tests PRIVATE .)
target_link_libraries(scree_tests PRIVATE scree_cli Catch2::Catch2WithMain fmt::fmt nlohmann_json::nlohmann_json PkgConfig::stb)
target_compile_definitions(scree_tests PRIVATE
  SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SCREE_PROGRAM="$<TARGET_FILE:scree>")
add_dependencies(scree_tests scree)

include(Catch)
catch_discover_tests(scree_tests)

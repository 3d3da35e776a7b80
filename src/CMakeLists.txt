# A room is a library made of one folder. It may include only the rooms that it USES, and theirs.
function(scree_room name)
  cmake_parse_arguments(room "" "PART" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/${room_PART}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM room_USES PREPEND scree_)
  add_library(scree_${name} STATIC ${sources})
  target_link_libraries(scree_${name} PUBLIC scree_options ${room_USES} PRIVATE fmt::fmt ${room_LIBRARIES})
endfunction()

if(EMSCRIPTEN)
  set(platform web)
elseif(WIN32)
  set(platform windows)
else()
  set(platform posix)
endif()

scree_room(platform PART ${platform})
scree_room(base USES platform)
scree_room(world USES base)
scree_room(sim USES world LIBRARIES PkgConfig::highway)
scree_room(geometry USES base)
scree_room(bodies USES world geometry LIBRARIES box2d::box2d)
scree_room(game USES sim bodies LIBRARIES PkgConfig::xxhash)
scree_room(files USES game LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json PkgConfig::stb
  PkgConfig::cgif PkgConfig::exif PkgConfig::rapidjson PkgConfig::xxhash PkgConfig::zstd BZip2::BZip2 b64)
scree_room(render USES world LIBRARIES glad glm::glm)
scree_room(gpu USES game render LIBRARIES glad)
# Its tables are laid out by a shader's text.
target_include_directories(scree_gpu PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(scree_gpu PUBLIC glm::glm)
scree_room(sound USES world)
scree_room(app USES files gpu sound LIBRARIES glad glfw imgui PkgConfig::openal)
scree_room(cli USES app files LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)

# Highway has these files include themselves, which a unity build cannot follow.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS sim/*.cpp)
foreach(source IN LISTS sim_sources)
  file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target")
  if(includes_itself)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()
target_compile_definitions(scree_cli PRIVATE SCREE_VERSION="${PROJECT_VERSION}")

include(base/embed.cmake)
scree_embed(scree_base FOLDERS assets shaders FONTS ${SCREE_TEXT_FONT} ${SCREE_ICON_FONT})

add_executable(scree platform/${platform}/main.cpp)
target_link_libraries(scree PRIVATE scree_cli)
include(platform/${platform}/platform.cmake)

# These rooms have no inner loops worth the longer build.
foreach(room IN ITEMS app cli files)
  target_compile_options(scree_${room} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endforeach()

if(SCREE_FUZZ)
  # Only the readers have their comparisons traced, which would slow the engine's tests severalfold.
  target_compile_options(scree_files PRIVATE -fsanitize=fuzzer-no-link)
  foreach(room IN ITEMS world bodies game)
    target_compile_options(scree_${room} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()

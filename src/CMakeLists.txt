# A module is a library made of one folder. It may include only the modules that it USES, and theirs.
function(scree_module name)
  cmake_parse_arguments(module "" "PART" "USES;LIBRARIES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/${module_PART}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM module_USES PREPEND scree_)
  add_library(scree_${name} STATIC ${sources})
  target_link_libraries(scree_${name} PUBLIC scree_options ${module_USES} PRIVATE fmt::fmt ${module_LIBRARIES})
endfunction()

if(EMSCRIPTEN)
  set(platform web)
elseif(WIN32)
  set(platform windows)
else()
  set(platform posix)
endif()

scree_module(platform PART ${platform})
scree_module(base USES platform LIBRARIES utfcpp)
scree_module(script USES base LIBRARIES lua)
scree_module(world USES script)
scree_module(sim USES world LIBRARIES PkgConfig::highway)
scree_module(geometry USES base)
scree_module(stress USES world LIBRARIES eigen)
scree_module(bodies USES stress geometry LIBRARIES box2d::box2d)
scree_module(game USES sim bodies LIBRARIES PkgConfig::stb PkgConfig::xxhash)
scree_module(files USES game LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json PkgConfig::stb
  PkgConfig::cgif PkgConfig::exif PkgConfig::xxhash PkgConfig::zstd BZip2::BZip2 b64)
scree_module(render USES stress LIBRARIES glad glm::glm)
scree_module(gpu USES game render LIBRARIES glad)
# Its tables are laid out by a shader's text.
target_include_directories(scree_gpu PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(scree_gpu PUBLIC glm::glm)
scree_module(sound USES world)
scree_module(net USES files LIBRARIES scree_sockets)
scree_module(app USES net gpu sound LIBRARIES glad glfw imgui PkgConfig::openal)
scree_module(cli USES app LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json)

# Highway has these files include themselves, which a unity build cannot follow.
file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS sim/*.cpp)
foreach(source IN LISTS sim_sources)
  file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target")
  if(includes_itself)
    set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endforeach()
# That file compiles Lua. It is in its module's batch, so that calls into Lua can be inlined, and it goes last,
# because Lua's sources leave many macros behind.
get_target_property(script_sources scree_script SOURCES)
list(FILTER script_sources EXCLUDE REGEX "/lua/core\\.cpp$")
set_target_properties(scree_script PROPERTIES SOURCES "${script_sources};script/lua/core.cpp")
# Eigen takes long to compile, so its one user is built apart from the rest.
set_source_files_properties(stress/cholesky.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(module IN ITEMS cli net)
  target_compile_definitions(scree_${module} PRIVATE SCREE_VERSION="${PROJECT_VERSION}")
endforeach()

# The sockets are a part of the platform. They take long to compile, so they are built only for what needs them.
add_library(scree_sockets STATIC platform/network/$<IF:$<BOOL:${EMSCRIPTEN}>,browser,native>.cpp)
target_link_libraries(scree_sockets PUBLIC scree_platform PRIVATE beast)
set_target_properties(scree_sockets PROPERTIES UNITY_BUILD OFF)
target_compile_options(scree_sockets PRIVATE $<IF:$<CONFIG:Release>,-O1,-O0>)

include(base/embed.cmake)
scree_embed(scree_base FOLDERS assets shaders FONTS ${SCREE_TEXT_FONT} ${SCREE_CODE_FONT} ${SCREE_ICON_FONT})

add_executable(scree platform/${platform}/main.cpp)
target_link_libraries(scree PRIVATE scree_cli)
include(platform/${platform}/platform.cmake)

# These modules have no inner loops worth the longer build.
foreach(module IN ITEMS app cli files)
  target_compile_options(scree_${module} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
endforeach()

if(SCREE_FUZZ)
  # Only the readers have their comparisons traced, which would slow the engine's tests severalfold.
  target_compile_options(scree_files PRIVATE -fsanitize=fuzzer-no-link)
  foreach(module IN ITEMS script world bodies game net)
    target_compile_options(scree_${module} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()

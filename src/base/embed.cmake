# Generates embedded_files(), with each file as a string, which compiles far faster than an array.
function(scree_embed target)
  cmake_parse_arguments(embed "" "" "FOLDERS;FONTS" ${ARGN})
  set(paths "")
  set(files "")
  foreach(folder IN LISTS embed_FOLDERS)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*)
    list(APPEND paths ${found})
    list(TRANSFORM found PREPEND ${PROJECT_SOURCE_DIR}/)
    list(APPEND files ${found})
  endforeach()
  foreach(font IN LISTS embed_FONTS)
    cmake_path(GET font STEM stem)
    list(APPEND paths fonts/${stem})
    list(APPEND files ${font})
  endforeach()

  set(entries "")
  foreach(path file IN ZIP_LISTS paths files)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${path}\", \"${bytes}\"sv},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  file(CONFIGURE OUTPUT embedded_files.cpp @ONLY CONTENT [[
#include "scree/base/embedded.hpp"
using namespace std::string_view_literals;
std::span<const scree::EmbeddedFile> scree::embedded_files() {
    static const EmbeddedFile files[] = {
@entries@    };
    return files;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp PROPERTIES
    COMPILE_OPTIONS -w SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

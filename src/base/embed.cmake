# Generates embedded_files(). The assembler reads each file itself, which is far faster than a C array.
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

  set(blobs "")
  set(entries "")
  foreach(path file IN ZIP_LISTS paths files)
    string(MAKE_C_IDENTIFIER "scree_${path}" symbol)
    # The checksum makes the source change with the file, which a compiler cache would otherwise miss.
    file(SHA1 ${file} checksum)
    string(APPEND blobs
      "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${file}\" /* ${checksum} */\n"
      "${symbol}_end:\n.popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "        {\"${path}\", {+${symbol}, +${symbol}_end}},\n")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  file(CONFIGURE OUTPUT embedded_files.cpp @ONLY CONTENT [[
#include "scree/base/embedded.hpp"
@blobs@
std::span<const scree::EmbeddedFile> scree::embedded_files() {
    static const EmbeddedFile files[] = {
@entries@    };
    return files;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
endfunction()

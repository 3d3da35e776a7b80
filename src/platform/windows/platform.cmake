enable_language(RC)
find_program(SCREE_ICOTOOL icotool REQUIRED)
execute_process(COMMAND ${SCREE_ICOTOOL} --create --output ${CMAKE_CURRENT_BINARY_DIR}/scree.ico
  ${PROJECT_SOURCE_DIR}/assets/icon.png COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT scree.rc CONTENT "GLFW_ICON ICON \"${CMAKE_CURRENT_BINARY_DIR}/scree.ico\"\n")
target_sources(scree PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/scree.rc)
target_link_options(scree PRIVATE -static -municode -mwindows -s -Wl,--stack,8388608)
target_link_libraries(scree_platform PRIVATE ole32 psapi shell32 uuid)
target_link_libraries(scree_sockets PRIVATE mswsock ws2_32)
target_compile_options(scree_sockets PRIVATE -D_WIN32_WINNT=0x0601 -Wa,-mbig-obj)
# Scree replaces the libraries' sincosf and do_in. Their originals are still linked in, because they share
# object files with other symbols that are needed. The linker takes Scree's, which come first.
target_link_options(scree PRIVATE -Wl,--allow-multiple-definition)

# The Binaryen from conda-forge fails above -O1, so the link uses that. The objects are still fully optimized.
target_link_options(scree PRIVATE -O1 -g0 -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB -sMODULARIZE -sEXPORT_NAME=loadScree -sINVOKE_RUN=0 -sENVIRONMENT=web,worker,node
  -sEXPORTED_RUNTIME_METHODS=FS,ccall,callMain -sEXPORTED_FUNCTIONS=_main,_malloc -Wl,--strip-all)
target_link_libraries(scree PRIVATE glfw)
# A page gets threads only if its host sends the two headers for cross-origin isolation. So there is one build
# with threads and one without.
if(CMAKE_CXX_FLAGS MATCHES -pthread)
  set_target_properties(scree PROPERTIES OUTPUT_NAME scree-threads)
  target_link_options(scree PRIVATE -sPTHREAD_POOL_SIZE=Module.threads-1 -Wno-pthreads-mem-growth)
endif()
# The JavaScript in EM_ASM has names such as $0, which the compiler would warn of.
set_source_files_properties(platform/web/main.cpp platform/web/system.cpp platform/network/browser.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-dollar-in-identifier-extension SKIP_UNITY_BUILD_INCLUSION ON)

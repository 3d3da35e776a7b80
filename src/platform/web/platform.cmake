# Binaryen, as conda-forge has it, fails above -O1. The objects are optimised all the same.
target_link_options(scree PRIVATE -O1 -g0 -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
  -sGL_ENABLE_GET_PROC_ADDRESS -sSTACK_SIZE=4MB -sDEFAULT_PTHREAD_STACK_SIZE=1MB -sALLOW_MEMORY_GROWTH
  -sMAXIMUM_MEMORY=2GB -sMODULARIZE -sEXPORT_NAME=loadScree -sINVOKE_RUN=0 -sENVIRONMENT=web,worker,node
  -sEXPORTED_RUNTIME_METHODS=FS,ccall,callMain -sEXPORTED_FUNCTIONS=_main,_malloc -Wl,--strip-all)
target_link_libraries(scree PRIVATE glfw)
# A page gets threads only from a host that sends two headers, so there are two builds.
if(CMAKE_CXX_FLAGS MATCHES -pthread)
  set_target_properties(scree PROPERTIES OUTPUT_NAME scree-threads)
  target_link_options(scree PRIVATE -sPTHREAD_POOL_SIZE=Module.threads-1 -Wno-pthreads-mem-growth)
endif()
# EM_ASM has JavaScript in it.
set_source_files_properties(platform/web/main.cpp platform/web/system.cpp PROPERTIES
  COMPILE_OPTIONS -Wno-dollar-in-identifier-extension SKIP_UNITY_BUILD_INCLUSION ON)

# For every Linux that Godot runs on: built against an old glibc, with the C++ runtime linked in.
# build.sh installs the compilers, and the file that includes this one names the processor.
set(CMAKE_SYSTEM_NAME Linux)
set(tools ${MAPSTAGE_LINUX_COMPILERS}/bin/${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu)
set(CMAKE_C_COMPILER ${tools}-gcc)
set(CMAKE_CXX_COMPILER ${tools}-g++)
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
# libgcc_s stays shared, as every Linux has it: an exception that passes through a plugin aborts
# unless both use one unwinder.
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT -static-libstdc++)
endforeach()
string(APPEND CMAKE_MODULE_LINKER_FLAGS_INIT " -s")
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

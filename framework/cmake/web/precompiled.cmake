# Parsing libc++ and fmt is half of the time that a file takes, so that is done once. The result lies
# beside the libraries, where every clone finds it at the same path and so shares ccache's objects.
foreach(name algorithm array atomic charconv chrono cmath cstring filesystem functional map memory
             mutex numeric optional set span string unordered_map variant vector fmt/format.h)
  string(APPEND includes "#include <${name}>\n")
endforeach()
separate_arguments(flags UNIX_COMMAND
  "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE} -std=c++20 -ffp-contract=off")
string(MD5 key "${CMAKE_CXX_COMPILER} ${flags} ${includes}")
list(GET CMAKE_FIND_ROOT_PATH 0 root)
set(header ${root}/precompiled/${key}.hpp)
if(NOT EXISTS ${header}.pch)
  file(WRITE ${header} "${includes}")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_CXX_COMPILER} ${flags}
    -isystem ${root}/include -fpch-instantiate-templates -x c++-header ${header} -o ${header}.pch)
endif()
add_compile_options("SHELL:-include-pch ${header}.pch")
# A program's own files must have the same flags too.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE -fPIC)

# This machine with clang and libc++, as macOS and Android have. It is only for the tests, so it is
# unoptimised. Debian's usual clang has a libc++ without std::ranges.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -DBOOST_NO_CXX98_FUNCTION_BASE")
set(CMAKE_CXX_FLAGS_RELEASE -O0 CACHE STRING "")
set(Catch2_DIR /usr/lib/cmake/Catch2)
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

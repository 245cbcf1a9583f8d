mapstage_library(core)

# xxHash is used as a header alone, and few systems ship a CMake package for it.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(mapstage_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(mapstage_core PRIVATE $<BUILD_INTERFACE:Boost::headers> Threads::Threads)

# Left to split paths, g++ -O3 gives Boost's heap a branch that cannot be predicted.
set_source_files_properties(src/path_finder.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-split-paths>)

mapstage_library(core)

# xxHash is used as a header alone, and few systems ship a CMake package for it.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(mapstage_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(mapstage_core PRIVATE $<BUILD_INTERFACE:Boost::headers> Threads::Threads)

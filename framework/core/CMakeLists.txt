# It cannot see the toolkit, which keeps the dependency one way. Users link both as mapstage::core.
mapstage_library(base)

# xxHash is used as a header alone, and few systems ship a CMake package for it.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(mapstage_base SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# Only a standard library that cannot read a double needs fast_float: see src/decimal.cpp.
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h)
if(FAST_FLOAT_INCLUDE_DIR)
  target_include_directories(mapstage_base SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR})
endif()
# PEGTL's headers alone, so that nothing that links the core has to find it.
find_package(pegtl 3 CONFIG REQUIRED)
target_include_directories(mapstage_base SYSTEM PRIVATE
  $<TARGET_PROPERTY:taocpp::pegtl,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(mapstage_base PRIVATE $<BUILD_INTERFACE:Boost::headers> Threads::Threads)

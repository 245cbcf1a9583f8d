# The target spng::spng. Debian's libspng comes with no CMake package.
if(NOT TARGET spng::spng)
  find_library(SPNG_LIBRARY NAMES spng spng_static REQUIRED)
  find_path(SPNG_INCLUDE_DIR spng.h REQUIRED)
  add_library(spng::spng UNKNOWN IMPORTED GLOBAL)
  set_target_properties(spng::spng PROPERTIES IMPORTED_LOCATION ${SPNG_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${SPNG_INCLUDE_DIR})
  if(SPNG_LIBRARY MATCHES "\\.a$")
    target_compile_definitions(spng::spng INTERFACE SPNG_STATIC)
  endif()
endif()

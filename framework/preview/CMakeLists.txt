# A part of the program, and not of the installed library.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(mapstage_preview STATIC ${sources})
mapstage_defaults(mapstage_preview)
mapstage_embed(mapstage_preview preview_page ${CMAKE_CURRENT_SOURCE_DIR}/page *.html *.css *.js *.svg)
target_include_directories(mapstage_preview PUBLIC include PRIVATE http)

find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_path(MINIZIP_INCLUDE_DIR minizip/zip.h REQUIRED)
target_include_directories(mapstage_preview SYSTEM PRIVATE ${MINIZIP_INCLUDE_DIR})
target_link_libraries(mapstage_preview
  PUBLIC mapstage::mapstage
  PRIVATE fmt::fmt Threads::Threads ${MINIZIP_LIBRARY} ZLIB::ZLIB
          $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

# The same requests, answered in a worker of the page. playground/build.sh puts the two together.
# Every build knows the file, so that clang-tidy has its flags.
add_library(playground_entry OBJECT EXCLUDE_FROM_ALL playground/entry.cpp)
mapstage_defaults(playground_entry)
target_include_directories(playground_entry PRIVATE src http)
target_link_libraries(playground_entry PRIVATE mapstage_preview fmt::fmt)
if(EMSCRIPTEN)
  add_executable(mapstage_playground)
  mapstage_web_module(mapstage_playground program playground_answer)
  target_link_libraries(mapstage_playground PRIVATE playground_entry mapstage_preview)
  target_link_options(mapstage_playground PRIVATE
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,UTF8ToString,stringToNewUTF8)
  return()
endif()

# cpp-httplib comes as a header alone or, as on Debian, as a library with a header to match.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
file(STRINGS ${HTTPLIB_INCLUDE_DIR}/httplib.h header_only REGEX "^inline Server::Server")
if(header_only)
  # Without its package's options, it needs no TLS or compression library.
  target_sources(mapstage_preview PRIVATE http/server.cpp)
  target_include_directories(mapstage_preview SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
  target_link_libraries(mapstage_preview PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
  target_compile_definitions(mapstage_preview PRIVATE $<$<PLATFORM_ID:Windows>:_WIN32_WINNT=0x0A00>)
  return()
endif()

# The library brings OpenSSL and Brotli, which would add milliseconds to the start of every command.
# So the server goes into a module that only the preview loads.
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cpp_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
endif()
add_library(mapstage_http MODULE http/server.cpp http/module_entry.cpp)
mapstage_defaults(mapstage_http)
target_link_libraries(mapstage_http PRIVATE mapstage::core fmt::fmt Threads::Threads
  $<BUILD_INTERFACE:Boost::headers> $<IF:$<BOOL:${httplib_FOUND}>,httplib::httplib,PkgConfig::cpp_httplib>)

# It lies at the same place, seen from the program, in the build tree and once installed.
include(GNUInstallDirs)
file(RELATIVE_PATH folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/mapstage)
cmake_path(SET built NORMALIZE ${mapstage_BINARY_DIR}/bin/${folder})
set_target_properties(mapstage_http PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY $<1:${built}>)
install(TARGETS mapstage_http LIBRARY DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/mapstage)

add_dependencies(mapstage_preview mapstage_http)
target_sources(mapstage_preview PRIVATE http/module_loader.cpp)
target_link_libraries(mapstage_preview PRIVATE Boost::headers ${CMAKE_DL_LIBS})
set_source_files_properties(http/module_loader.cpp PROPERTIES
  COMPILE_DEFINITIONS MAPSTAGE_HTTP_MODULE="${folder}/mapstage_http${CMAKE_SHARED_MODULE_SUFFIX}")

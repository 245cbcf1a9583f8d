# How every target of the project is made.

# Compiles the files of each folder as one, which is three times as quick, since most of the time
# goes on headers. The files of a folder must therefore give their own helpers different names.
function(mapstage_unite target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MAPSTAGE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# The language, the warnings, and the flags that keep maps the same everywhere.
function(mapstage_defaults target)
  mapstage_unite(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    RUNTIME_OUTPUT_DIRECTORY ${mapstage_BINARY_DIR}/bin)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /W3)
  else()
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
      $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> # g++ 12 warns falsely about std::string (bug 105651)
      $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> # It takes a file of a unity build for a header
      $<$<BOOL:${MAPSTAGE_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# The static library mapstage::NAME, from every .cpp file in and under the current folder, or
# under the folders given. Its public headers are those in include/.
function(mapstage_library name)
  set(patterns *.cpp)
  if(ARGN)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(target mapstage_${name})
  add_library(${target} STATIC ${sources})
  add_library(mapstage::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  mapstage_defaults(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  target_link_libraries(${target} PRIVATE fmt::fmt)
  set_property(GLOBAL APPEND PROPERTY MAPSTAGE_LIBRARIES ${target})
endfunction()

# Writes the header HEADER for TARGET. For each file NAME.cpp that the patterns match, it declares
# `void add_NAME(TYPE&)`, and its add_all() calls them in turn. A new stage, metric, format or
# command is therefore one new file, and nothing registers itself behind the program's back.
function(mapstage_index target header namespace type)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    string(APPEND declarations "void add_${name}(${type}& to);\n")
    string(APPEND calls "  add_${name}(to);\n")
  endforeach()
  file(CONFIGURE OUTPUT generated/${header} @ONLY CONTENT
    "#pragma once\nnamespace @namespace@ {\n@declarations@inline void add_all(@type@& to) {\n@calls@}\n}\n")
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endfunction()

# Compiles files into TARGET as `std::span<const mapstage::EmbeddedFile> mapstage::FUNCTION()`.
# The patterns are relative to FOLDER and reach into its subfolders, and so are the files' names.
function(mapstage_embed target function folder)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${patterns})
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM COMMAND
    ${CMAKE_COMMAND} -Dfunction=${function} -Dfolder=${folder} "-Dnames=${names}" -Dsource=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
  if(NOT MSVC)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endif()
endfunction()

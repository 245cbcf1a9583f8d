# mapstage_add_plugin(NAME SOURCE...) builds the plugin NAME.so (NAME.dll on Windows). It is there
# for every project that uses Mapstage, however it does so.
function(mapstage_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  # Of the loader it needs the header alone.
  target_link_libraries(${name} PRIVATE mapstage::core)
  target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:mapstage::plugins,INTERFACE_INCLUDE_DIRECTORIES>)
  # Hidden symbols keep the plugin's copy of the library apart from its host's.
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
  # Fused multiply-add rounds differently, so a seed's map would depend on the CPU.
  target_compile_options(${name} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/utf-8,-ffp-contract=off>)
endfunction()

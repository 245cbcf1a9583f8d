mapstage_library(toolkit)

find_package(hwy 1.0 CONFIG REQUIRED)
target_link_libraries(mapstage_toolkit PUBLIC mapstage::base PRIVATE $<BUILD_INTERFACE:Boost::headers>)
# Highway's headers alone: see src/grid/perlin.cpp.
target_include_directories(mapstage_toolkit SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

# All that it takes to write and run stages: the core and the toolkit.
add_library(mapstage_core INTERFACE)
add_library(mapstage::core ALIAS mapstage_core)
set_target_properties(mapstage_core PROPERTIES EXPORT_NAME core)
target_link_libraries(mapstage_core INTERFACE mapstage::toolkit)
set_property(GLOBAL APPEND PROPERTY MAPSTAGE_LIBRARIES mapstage_core)

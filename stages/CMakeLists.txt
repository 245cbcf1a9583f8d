# A file directly in one of these folders is a stage, and what they share lies in its support/.
# shared/ is for what several folders use, and example/ is a project of its own.
mapstage_library(stages battle ground placing roads terrain wfc shared)

find_package(hwy 1.0 CONFIG REQUIRED)
target_link_libraries(mapstage_stages PRIVATE mapstage::formats $<BUILD_INTERFACE:Boost::headers>)
# Highway's headers alone: see terrain/support/perlin.cpp.
target_include_directories(mapstage_stages SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

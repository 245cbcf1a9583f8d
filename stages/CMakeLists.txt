# A file directly in one of these folders is a stage; what stages share lies in subfolders.
# example/ is a project of its own.
mapstage_library(stages battle ground placing roads terrain)

find_package(hwy 1.0 CONFIG REQUIRED)
target_link_libraries(mapstage_stages PRIVATE mapstage::formats $<BUILD_INTERFACE:Boost::headers>)
# Highway's headers alone: see terrain/support/perlin.cpp.
target_include_directories(mapstage_stages SYSTEM PRIVATE
  $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)

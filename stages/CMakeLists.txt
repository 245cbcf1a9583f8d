# A file directly in one of these folders is a stage, and what they share lies in its support/.
# shared/ is for what several folders use, and example/ is a project of its own.
mapstage_library(stages battle ground placing roads terrain wfc shared)

target_link_libraries(mapstage_stages PRIVATE mapstage::formats $<BUILD_INTERFACE:Boost::headers>)

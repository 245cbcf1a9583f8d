# A file directly in one of these folders is a stage, and what is its own lies in support/.
# example/ is a project of its own.
mapstage_library(stages battle ground keep parts placing roads rooms terrain wfc)

# Built-in stages get only what a plugin gets.
target_link_libraries(mapstage_stages PRIVATE mapstage::core $<BUILD_INTERFACE:Boost::headers>)

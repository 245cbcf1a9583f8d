mapstage_library(analysis)
mapstage_embed(mapstage_analysis report_files ${CMAKE_CURRENT_SOURCE_DIR}/report *.css)
target_compile_definitions(mapstage_analysis PRIVATE MAPSTAGE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapstage_analysis PUBLIC mapstage::formats PRIVATE $<BUILD_INTERFACE:Boost::headers>)

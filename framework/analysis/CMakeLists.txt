mapstage_library(analysis)
mapstage_embed(mapstage_analysis report_files ${CMAKE_CURRENT_SOURCE_DIR}/report *.css)
target_link_libraries(mapstage_analysis PUBLIC mapstage::formats)

mapstage_library(analysis)
target_link_libraries(mapstage_analysis PUBLIC mapstage::formats)

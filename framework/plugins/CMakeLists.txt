mapstage_library(plugins)
target_link_libraries(mapstage_plugins
  PUBLIC mapstage::core
  PRIVATE mapstage::c $<BUILD_INTERFACE:Boost::headers> ${CMAKE_DL_LIBS})

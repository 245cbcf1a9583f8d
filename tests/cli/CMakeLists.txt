add_library(locale_host MODULE locale_host.cpp)
set_target_properties(locale_host PROPERTIES PREFIX "")
mapstage_defaults(locale_host)

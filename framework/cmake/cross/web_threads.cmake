# WebAssembly for a game that is exported with threads.
set(web_threads -pthread)
include(${CMAKE_CURRENT_LIST_DIR}/web.cmake)

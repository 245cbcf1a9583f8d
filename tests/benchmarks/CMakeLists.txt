# Each NAME.cpp is the program bin/bench_NAME, built by the target `benchmarks`. Each NAME.sh is
# run by `./dev bench`. Peers are linked here and nowhere else.
find_library(TCOD_LIBRARY tcod)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  mapstage_defaults(bench_${name})
  target_link_libraries(bench_${name} PRIVATE mapstage::mapstage fmt::fmt
    $<$<BOOL:${TCOD_LIBRARY}>:${TCOD_LIBRARY}>)
  add_dependencies(benchmarks bench_${name})
endforeach()

# How other projects get Mapstage: installed, packed by CPack, from its build tree, or as a subproject.
include(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake)

option(MAPSTAGE_INSTALL "Build everything, and add the install rules" ${PROJECT_IS_TOP_LEVEL})
if(NOT MAPSTAGE_INSTALL)
  # The parent project then compiles only the parts that it links, and installs none.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL TRUE)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The program, and the libraries with their headers.
get_property(libraries GLOBAL PROPERTY MAPSTAGE_LIBRARIES)
set_target_properties(mapstage_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mapstage_cli mapstage_shared ${libraries} EXPORT mapstageTargets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(library IN LISTS libraries)
  get_target_property(folder ${library} SOURCE_DIR)
  if(EXISTS ${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()
endforeach()

install(DIRECTORY configs DESTINATION ${CMAKE_INSTALL_DATADIR}/mapstage)
install(DIRECTORY docs stages/example TYPE DOC PATTERN build EXCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)

# The program writes its own manual, while it is installed.
function(mapstage_install_manual format folder name)
  set(file ${PROJECT_BINARY_DIR}/package/${name})
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:mapstage_cli>]] manual --format ${format}
    OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  mapstage_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 mapstage.1)
  mapstage_install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions mapstage)
  mapstage_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _mapstage)
  if(EXISTS /etc/debian_version)
    # Under /usr, Debian's zsh looks only here.
    mapstage_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _mapstage)
  endif()
  mapstage_install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d mapstage.fish)
endif()

# What find_package reads once Mapstage is installed. Before 1.0, a minor release may break callers.
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mapstage)
write_basic_package_version_file(mapstageConfigVersion.cmake COMPATIBILITY SameMinorVersion)
configure_file(${CMAKE_CURRENT_LIST_DIR}/mapstageConfig.cmake.in package/mapstageConfig.cmake @ONLY)
install(EXPORT mapstageTargets NAMESPACE mapstage:: DESTINATION ${config_folder})
install(FILES
  ${PROJECT_BINARY_DIR}/package/mapstageConfig.cmake ${PROJECT_BINARY_DIR}/mapstageConfigVersion.cmake
  ${CMAKE_CURRENT_LIST_DIR}/plugin.cmake ${CMAKE_CURRENT_LIST_DIR}/spng.cmake
  DESTINATION ${config_folder})

# The build tree is a package too, so that a plugin can be tried without installing anything.
# Its targets still name the libraries that are headers alone.
set(build_tree_dependencies "find_dependency(Boost CONFIG)\n  find_dependency(nlohmann_json)\n")
configure_file(${CMAKE_CURRENT_LIST_DIR}/mapstageConfig.cmake.in mapstageConfig.cmake @ONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake plugin.cmake COPYONLY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/spng.cmake spng.cmake COPYONLY)
export(EXPORT mapstageTargets NAMESPACE mapstage:: FILE mapstageTargets.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The Mapstage project")
  set(CPACK_PACKAGE_VENDOR Mapstage)
  set(CPACK_PACKAGE_DESCRIPTION
    "The mapstage program, and the C++ library for writing stages and embedding the generator.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "^${PROJECT_BINARY_DIR}/")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The program runs without these. A project that links the library needs them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "cmake, g++, make, libfmt-dev, libpugixml-dev, libspng-dev, libyaml-cpp-dev, libzstd-dev, zlib1g-dev")
  include(CPack)
endif()

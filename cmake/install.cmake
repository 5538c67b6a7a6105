# Install rules. Installed files find each other by relative paths, so a prefix can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(werscore_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/werscore")
set(werscore_generated "${PROJECT_BINARY_DIR}/package")
list(JOIN werscore_system_libraries " " werscore_system_flags)
file(RELATIVE_PATH werscore_lib_to_include
    "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

configure_package_config_file(
    cmake/werscore-config.cmake.in "${werscore_generated}/werscore-config.cmake"
    INSTALL_DESTINATION "${werscore_package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
    NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file("${werscore_generated}/werscore-config-version.cmake"
    COMPATIBILITY ${werscore_compatibility})
configure_file(cmake/werscore.pc.in "${werscore_generated}/werscore.pc" @ONLY)

install(DIRECTORY include/ bindings/cpp/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${werscore_library_dir}/" DESTINATION "${CMAKE_INSTALL_LIBDIR}"
    USE_SOURCE_PERMISSIONS)
install(FILES
    "${werscore_generated}/werscore-config.cmake"
    "${werscore_generated}/werscore-config-version.cmake"
    cmake/werscore-targets.cmake
    DESTINATION "${werscore_package_dir}")
install(FILES "${werscore_generated}/werscore.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE-APACHE LICENSE-MIT DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/werscore")
if(WERSCORE_COMMAND)
    install(PROGRAMS "${werscore_command}" DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()

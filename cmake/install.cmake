# Install rules. Installed files find each other by relative paths, so a prefix can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(werscore_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/werscore")
set(werscore_generated "${PROJECT_BINARY_DIR}/package")
list(JOIN werscore_system_libraries " " werscore_system_flags)

# Appending an absolute path replaces what came before.
cmake_path(APPEND werscore_pc_libdir "\${prefix}" "${CMAKE_INSTALL_LIBDIR}")
cmake_path(APPEND werscore_pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
# pkg-config leaves the system's folders out of its flags only when they are spelled plainly.
if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}" OR CMAKE_INSTALL_PREFIX STREQUAL "/usr")
    set(werscore_pc_prefix "${CMAKE_INSTALL_PREFIX}")
else()
    file(RELATIVE_PATH werscore_pc_prefix "/prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig" /prefix)
    string(REGEX REPLACE "/$" "" werscore_pc_prefix "\${pcfiledir}/${werscore_pc_prefix}")
endif()
# Windows looks for a DLL beside the program and on the PATH.
if(WIN32)
    set(werscore_shared_dir "${CMAKE_INSTALL_BINDIR}")
else()
    set(werscore_shared_dir "${CMAKE_INSTALL_LIBDIR}")
endif()
if(werscore_has_shared)
    set(werscore_pc_libs "\nLibs.private: ${werscore_system_flags}")
    install(PROGRAMS "${werscore_library_dir}/${werscore_shared_file}" DESTINATION "${werscore_shared_dir}")
    if(WIN32)
        install(FILES "${werscore_library_dir}/${werscore_import_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    else()
        install(PROGRAMS "${werscore_library_dir}/${werscore_shared_link}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    endif()
else()
    set(werscore_pc_libs " ${werscore_system_flags}")
endif()

configure_package_config_file(
    cmake/werscore-config.cmake.in "${werscore_generated}/werscore-config.cmake"
    INSTALL_DESTINATION "${werscore_package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR werscore_shared_dir
    NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file("${werscore_generated}/werscore-config-version.cmake"
    COMPATIBILITY ${werscore_compatibility})
configure_file(cmake/werscore.pc.in "${werscore_generated}/werscore.pc" @ONLY)

# A shared folder has room for only one module.modulemap, and it is not ours to take.
install(DIRECTORY include/ bindings/cpp/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}"
    PATTERN module.modulemap EXCLUDE)
install(FILES "${werscore_library_dir}/${werscore_static_file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(FILES
    "${werscore_generated}/werscore-config.cmake"
    "${werscore_generated}/werscore-config-version.cmake"
    cmake/werscore-targets.cmake
    DESTINATION "${werscore_package_dir}")
install(FILES "${werscore_generated}/werscore.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES LICENSE-APACHE LICENSE-MIT LICENSE-THIRD-PARTY
    DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/werscore")
if(WERSCORE_COMMAND)
    install(PROGRAMS "${werscore_command}" DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()

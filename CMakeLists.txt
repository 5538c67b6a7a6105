cmake_minimum_required(VERSION 3.20)

# Cargo.toml is the one place that states the version.
file(STRINGS Cargo.toml werscore_version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" werscore_version "${werscore_version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

project(werscore VERSION ${werscore_version} LANGUAGES C
    DESCRIPTION "Exact, fast word error rate scoring for speech recognition")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" werscore_is_top_level)
option(WERSCORE_COMMAND "Build the werscore command" ${werscore_is_top_level})
option(WERSCORE_INSTALL "Add werscore's install rules" ${werscore_is_top_level})
set(WERSCORE_FEATURES "files;languages;lattices;render;reports;segment;tables;threads" CACHE STRING
    "Cargo features of the libraries")
set(WERSCORE_RUST_TARGET "" CACHE STRING "Rust target triple, when cross-compiling")
set(WERSCORE_SYSTEM_LIBRARIES "" CACHE STRING
    "What the static library links to, if rustc has no standard library to tell it from")
set(WERSCORE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

# Semantic versioning: before 1.0, a new minor version may break the ABI.
if(PROJECT_VERSION_MAJOR EQUAL 0)
    set(werscore_abi_version 0.${PROJECT_VERSION_MINOR})
    set(werscore_compatibility SameMinorVersion)
else()
    set(werscore_abi_version ${PROJECT_VERSION_MAJOR})
    set(werscore_compatibility SameMajorVersion)
endif()

# Unless BUILD_SHARED_LIBS says otherwise there are both libraries, and the shared one comes first.
set(werscore_has_shared ON)
if(DEFINED BUILD_SHARED_LIBS AND NOT BUILD_SHARED_LIBS)
    set(werscore_has_shared OFF)
endif()

include(cmake/platform.cmake)
include(cmake/cargo.cmake)
include(cmake/werscore-targets.cmake)

werscore_add_targets(GLOBAL
    INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include"
    CPP_INCLUDE_DIR "${PROJECT_SOURCE_DIR}/bindings/cpp/include"
    HAS_SHARED ${werscore_has_shared}
    SHARED "${werscore_library_dir}/${werscore_shared_file}"
    SONAME "${werscore_soname}"
    IMPORT "${werscore_library_dir}/${werscore_import_file}"
    STATIC "${werscore_library_dir}/${werscore_static_file}"
    SYSTEM_LIBRARIES ${werscore_system_libraries})
add_dependencies(werscore::werscore werscore_libraries)
add_dependencies(werscore::static werscore_libraries)

if(WERSCORE_INSTALL)
    include(cmake/install.cmake)
endif()

# Runs Cargo. These targets always run, since only Cargo knows what is out of date.
# They are optimised whatever CMAKE_BUILD_TYPE says.

set(werscore_cargo_rustc
    "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS "RUSTC=${WERSCORE_RUSTC}"
    "${WERSCORE_CARGO}" rustc --locked --target-dir "${WERSCORE_CARGO_TARGET_DIR}"
    ${werscore_target_flags} ${werscore_target_settings})
set(werscore_cargo_output "${WERSCORE_CARGO_TARGET_DIR}/${WERSCORE_RUST_TARGET}")
set(werscore_library_dir "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${werscore_library_dir}")

set(werscore_copy "${CMAKE_COMMAND}" -E copy_if_different)
set(werscore_libraries ${werscore_shared_file} ${werscore_static_file} ${werscore_import_file})
list(TRANSFORM werscore_libraries PREPEND "${werscore_library_dir}/")
if(WIN32)
    # objcopy cannot read the import records that Rust puts in a static library for Windows.
    set(werscore_take_archives ${werscore_copy}
        "${werscore_cargo_output}/c-library/${werscore_static_file}"
        "${werscore_cargo_output}/c-library/${werscore_import_file}" "${werscore_library_dir}")
else()
    set(werscore_take_archives "${CMAKE_COMMAND}" "-DRUSTC=${WERSCORE_RUSTC}"
        "-DINPUT=${werscore_cargo_output}/c-library/${werscore_static_file}"
        "-DOUTPUT=${werscore_library_dir}/${werscore_static_file}" -P cmake/seal.cmake)
endif()

# Cargo applies link-time optimisation only when it is not also making an rlib.
list(JOIN WERSCORE_FEATURES "," werscore_features)
add_custom_target(werscore_libraries ALL
    COMMAND ${werscore_cargo_rustc} --lib --crate-type cdylib,staticlib --profile c-library
        --no-default-features "--features=${werscore_features}"
        -- ${werscore_link_flags} ${werscore_soname_flags}
    COMMAND ${werscore_copy} "${werscore_cargo_output}/c-library/${werscore_shared_link}"
        "${werscore_library_dir}/${werscore_shared_file}"
    COMMAND ${werscore_take_archives}
    BYPRODUCTS ${werscore_libraries}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
if(NOT werscore_shared_link STREQUAL werscore_shared_file)
    file(CREATE_LINK ${werscore_shared_file} "${werscore_library_dir}/${werscore_shared_link}" SYMBOLIC)
endif()

if(WERSCORE_COMMAND)
    set(werscore_command "${PROJECT_BINARY_DIR}/bin/werscore${CMAKE_EXECUTABLE_SUFFIX}")
    add_custom_target(werscore_command ALL
        COMMAND ${werscore_cargo_rustc} --bin werscore --release
            -- ${werscore_link_flags} ${werscore_command_flags}
        COMMAND ${werscore_copy}
            "${werscore_cargo_output}/release/werscore${CMAKE_EXECUTABLE_SUFFIX}" "${werscore_command}"
        BYPRODUCTS "${werscore_command}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        USES_TERMINAL VERBATIM)
endif()

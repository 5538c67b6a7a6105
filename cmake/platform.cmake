# Finds the Rust toolchain, and works out the libraries' names and what they link to.

if(CMAKE_CROSSCOMPILING AND NOT WERSCORE_RUST_TARGET)
    message(FATAL_ERROR "Set WERSCORE_RUST_TARGET to a Rust target such as aarch64-unknown-linux-gnu")
endif()

find_program(WERSCORE_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin"
    NO_CMAKE_FIND_ROOT_PATH)
if(NOT WERSCORE_CARGO)
    message(FATAL_ERROR "werscore needs Rust: put cargo on PATH, or set WERSCORE_CARGO")
endif()
get_filename_component(werscore_cargo_dir "${WERSCORE_CARGO}" DIRECTORY)
find_program(WERSCORE_RUSTC rustc HINTS "${werscore_cargo_dir}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(werscore_target_flags "")
set(werscore_target_settings "")
set(werscore_link_flags "")
if(WERSCORE_RUST_TARGET)
    set(werscore_target_flags --target ${WERSCORE_RUST_TARGET})
endif()
# With MSVC, rustc finds the linker itself.
if(WERSCORE_RUST_TARGET AND NOT MSVC)
    # As a setting, it also reaches the shared library that Cargo makes on its way to the command.
    list(APPEND werscore_target_settings
        --config "target.${WERSCORE_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND werscore_link_flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND werscore_link_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
endif()

execute_process(COMMAND "${WERSCORE_RUSTC}" --print cfg ${werscore_target_flags}
    OUTPUT_VARIABLE werscore_rust_cfg COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "target_env=\"msvc\"" werscore_rust_is_msvc "${werscore_rust_cfg}")
if(MSVC AND NOT werscore_rust_is_msvc OR werscore_rust_is_msvc AND MINGW)
    message(FATAL_ERROR "One of Rust and the C compiler is for MSVC and the other for MinGW: "
        "set WERSCORE_RUST_TARGET to x86_64-pc-windows-msvc or x86_64-pc-windows-gnu")
endif()

# Rust links musl statically by default, and then refuses to make a shared library. So only the
# command is left static.
set(werscore_command_flags "")
if(werscore_rust_cfg MATCHES "target_env=\"musl\"" AND werscore_rust_cfg MATCHES "crt-static")
    list(APPEND werscore_target_settings --config "${CMAKE_CURRENT_LIST_DIR}/musl.toml")
    set(werscore_command_flags -Ctarget-feature=+crt-static)
endif()

# Cargo makes the file werscore_shared_link. Programs load werscore_shared_file.
set(werscore_static_file libwerscore.a)
set(werscore_import_file "")
set(werscore_soname "")
set(werscore_soname_flags "")
if(WIN32)
    set(werscore_shared_link werscore.dll)
    set(werscore_shared_file werscore.dll)
    if(werscore_rust_is_msvc)
        set(werscore_static_file werscore.lib)
        set(werscore_import_file werscore.dll.lib)
    else()
        set(werscore_import_file libwerscore.dll.a)
    endif()
elseif(APPLE)
    set(werscore_shared_link libwerscore.dylib)
    set(werscore_shared_file libwerscore.${werscore_abi_version}.dylib)
    set(werscore_soname @rpath/${werscore_shared_file})
    set(werscore_soname_flags -Clink-arg=-Wl,-install_name,${werscore_soname})
else()
    set(werscore_shared_link libwerscore.so)
    set(werscore_shared_file libwerscore.so.${werscore_abi_version})
    if(ANDROID)
        # An app may only package libraries whose names end in .so.
        set(werscore_shared_file libwerscore.so)
    endif()
    set(werscore_soname ${werscore_shared_file})
    set(werscore_soname_flags -Clink-arg=-Wl,-soname,${werscore_soname})
endif()

# A static library needs what Rust's standard library needs, which only rustc knows.
set(werscore_system_libraries ${WERSCORE_SYSTEM_LIBRARIES})
if(NOT werscore_system_libraries)
    file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
    execute_process(
        COMMAND "${WERSCORE_RUSTC}" empty.rs --crate-type staticlib --color never
            --print native-static-libs ${werscore_target_flags}
        WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
        ERROR_VARIABLE werscore_probe)
    file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
    if(NOT werscore_probe MATCHES "native-static-libs: ([^\r\n]*)")
        message(FATAL_ERROR "${WERSCORE_RUSTC} cannot build a static library:\n${werscore_probe}")
    endif()
    separate_arguments(werscore_system_libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
    # The compiler driver adds these itself, and naming libgcc_s would break `cc -static`.
    list(FILTER werscore_system_libraries EXCLUDE REGEX "^(-lgcc_s|-lc|/defaultlib:.*)$")
endif()

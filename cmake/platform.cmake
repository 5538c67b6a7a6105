# Finds the Rust toolchain, and works out the libraries' names and what they link to.

if(WIN32)
    message(FATAL_ERROR "werscore's CMake build has no Windows rules: use `cargo build --release`")
endif()
if(CMAKE_CROSSCOMPILING AND NOT WERSCORE_RUST_TARGET)
    message(FATAL_ERROR "Set WERSCORE_RUST_TARGET to a Rust target such as aarch64-unknown-linux-gnu")
endif()

find_program(WERSCORE_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT WERSCORE_CARGO)
    message(FATAL_ERROR "werscore needs Rust: put cargo on PATH, or set WERSCORE_CARGO")
endif()
get_filename_component(werscore_cargo_dir "${WERSCORE_CARGO}" DIRECTORY)
find_program(WERSCORE_RUSTC rustc HINTS "${werscore_cargo_dir}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

set(werscore_target_flags "")
set(werscore_link_flags "")
if(WERSCORE_RUST_TARGET)
    set(werscore_target_flags --target ${WERSCORE_RUST_TARGET})
    set(werscore_link_flags "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND werscore_link_flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND werscore_link_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
endif()

set(werscore_shared_link libwerscore${CMAKE_SHARED_LIBRARY_SUFFIX})
set(werscore_soname_flag -soname)
if(APPLE)
    set(werscore_soname_flag -install_name)
    set(werscore_shared_file libwerscore.${werscore_abi_version}.dylib)
    set(werscore_soname @rpath/${werscore_shared_file})
elseif(ANDROID)
    # An app may only package libraries whose names end in .so.
    set(werscore_shared_file ${werscore_shared_link})
    set(werscore_soname ${werscore_shared_file})
else()
    set(werscore_shared_file ${werscore_shared_link}.${werscore_abi_version})
    set(werscore_soname ${werscore_shared_file})
endif()

# A static library needs what Rust's standard library needs, which only rustc knows.
file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
execute_process(
    COMMAND "${WERSCORE_RUSTC}" empty.rs --crate-type staticlib --color never
        --print native-static-libs ${werscore_target_flags}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
    ERROR_VARIABLE werscore_probe)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
if(NOT werscore_probe MATCHES "native-static-libs: ([^\n]*)")
    message(FATAL_ERROR "${WERSCORE_RUSTC} cannot build a static library:\n${werscore_probe}")
endif()
separate_arguments(werscore_system_libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
# The compiler driver adds these itself, and naming libgcc_s would break `cc -static`.
list(REMOVE_ITEM werscore_system_libraries -lgcc_s -lc)

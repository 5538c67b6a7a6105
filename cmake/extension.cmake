# Options for a library that another language's runtime loads, with werscore linked in. It exports
# only the symbols that match `exports`, so that another copy of werscore in the process cannot
# clash. macOS and Windows bind each symbol to its own library, so there nothing can.
function(werscore_extension target exports)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)
    if(MSVC)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wno-unused-parameter -Werror=implicit-function-declaration)
    if(APPLE)
        target_link_options(${target} PRIVATE LINKER:-dead_strip)
        return()
    endif()
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
    if(NOT WIN32)
        set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.exports")
        file(WRITE "${script}" "{ global: ${exports}; local: *; };\n")
        target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
    endif()
endfunction()

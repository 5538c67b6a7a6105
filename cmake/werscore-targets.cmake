# Defines werscore::werscore (shared, if there is such a library) and werscore::static, and for C++
# werscore::cpp and werscore::cpp_static. Both the build and the installed package call this, so a
# project sees the same targets however it gets werscore.
function(werscore_add_targets)
    cmake_parse_arguments(PARSE_ARGV 0 arg
        "GLOBAL" "INCLUDE_DIR;CPP_INCLUDE_DIR;HAS_SHARED;SHARED;SONAME;IMPORT;STATIC"
        "SYSTEM_LIBRARIES")
    set(scope "")
    if(arg_GLOBAL)
        set(scope GLOBAL)
    endif()

    add_library(werscore::static STATIC IMPORTED ${scope})
    set_target_properties(werscore::static PROPERTIES
        IMPORTED_LOCATION "${arg_STATIC}"
        INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES "${arg_SYSTEM_LIBRARIES}")

    if(arg_HAS_SHARED)
        add_library(werscore::werscore SHARED IMPORTED ${scope})
        set_target_properties(werscore::werscore PROPERTIES
            IMPORTED_LOCATION "${arg_SHARED}"
            INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE_DIR}")
        if(WIN32)
            set_target_properties(werscore::werscore PROPERTIES IMPORTED_IMPLIB "${arg_IMPORT}")
        else()
            set_target_properties(werscore::werscore PROPERTIES IMPORTED_SONAME "${arg_SONAME}")
        endif()
    else()
        add_library(werscore::werscore INTERFACE IMPORTED ${scope})
        target_link_libraries(werscore::werscore INTERFACE werscore::static)
    endif()

    add_library(werscore::cpp INTERFACE IMPORTED ${scope})
    target_link_libraries(werscore::cpp INTERFACE werscore::werscore)
    add_library(werscore::cpp_static INTERFACE IMPORTED ${scope})
    target_link_libraries(werscore::cpp_static INTERFACE werscore::static)
    set_target_properties(werscore::cpp werscore::cpp_static PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${arg_CPP_INCLUDE_DIR}"
        INTERFACE_COMPILE_FEATURES cxx_std_17)
endfunction()

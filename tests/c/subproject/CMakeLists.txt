# Builds EXAMPLE with werscore as a subproject: from SOURCE_DIR, or fetched from ARCHIVE.
cmake_minimum_required(VERSION 3.20...3.23)
project(subproject LANGUAGES C)

if(SOURCE_DIR)
    add_subdirectory("${SOURCE_DIR}" werscore EXCLUDE_FROM_ALL)
else()
    # The old behaviour keeps the archive's modification times, which spares a Cargo build.
    if(POLICY CMP0135)
        cmake_policy(SET CMP0135 OLD)
    endif()
    include(FetchContent)
    FetchContent_Declare(werscore URL "${ARCHIVE}")
    FetchContent_MakeAvailable(werscore)
endif()

add_executable(score_shared "${EXAMPLE}")
target_link_libraries(score_shared PRIVATE werscore::werscore)
add_executable(score_static "${EXAMPLE}")
target_link_libraries(score_static PRIVATE werscore::static)

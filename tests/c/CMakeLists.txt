# The C tests, as a project of their own that uses an installed werscore. Run by scripts/c/test.
cmake_minimum_required(VERSION 3.20)
project(werscore_tests LANGUAGES C)

find_package(werscore ${EXPECTED_VERSION} EXACT REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 11)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror)
add_compile_definitions(_POSIX_C_SOURCE=200809L PACKAGE_VERSION="${werscore_VERSION}")
# macOS hides mkdtemp from a program that asks for POSIX alone.
add_compile_definitions(_DARWIN_C_SOURCE DATA="${DATA}")
set(sources main.c check.c context.c score.c batch.c align.c bad_input.c threads.c golden.c
    batch_alignment.c decoders.c evaluation.c stream.c meeting.c render.c lattice.c saved_state.c)
if(UNIX)
    list(APPEND sources files.c pages.c)
endif()

add_executable(test_shared ${sources})
target_link_libraries(test_shared PRIVATE werscore::werscore Threads::Threads)
add_executable(test_static ${sources})
target_link_libraries(test_static PRIVATE werscore::static Threads::Threads)

add_executable(golden_shared EXCLUDE_FROM_ALL golden_main.c golden.c check.c)
target_link_libraries(golden_shared PRIVATE werscore::werscore)
add_executable(golden_static EXCLUDE_FROM_ALL golden_main.c golden.c check.c)
target_link_libraries(golden_static PRIVATE werscore::static)

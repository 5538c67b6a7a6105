# Builds EXAMPLE with werscore fetched from the git repository at URL.
cmake_minimum_required(VERSION 3.20)
project(fetch LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(werscore GIT_REPOSITORY "${URL}" GIT_TAG main)
FetchContent_MakeAvailable(werscore)

add_executable(nbest_shared "${EXAMPLE}")
target_link_libraries(nbest_shared PRIVATE werscore::cpp)
add_executable(nbest_static "${EXAMPLE}")
target_link_libraries(nbest_static PRIVATE werscore::cpp_static)

# The C++ tests, as a project of their own that uses an installed werscore. Run by scripts/cpp/test.
cmake_minimum_required(VERSION 3.20)
project(werscore_cpp_tests LANGUAGES CXX)

find_package(werscore REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
set(sources main.cpp golden.cpp calls.cpp decoders.cpp
    evaluation.cpp meeting.cpp files.cpp lattice.cpp lifetime.cpp batch_alignment.cpp states.cpp)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(test_sanitized ${sources})
target_compile_options(test_sanitized PRIVATE -g1 ${sanitizers})
target_compile_definitions(test_sanitized PRIVATE SANITIZED)
target_link_options(test_sanitized PRIVATE ${sanitizers})
target_link_libraries(test_sanitized PRIVATE werscore::cpp Threads::Threads)

add_executable(test_no_exceptions ${sources})
target_compile_options(test_no_exceptions PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(test_no_exceptions PRIVATE werscore::cpp_static Threads::Threads)

# nlohmann/json is slow to compile, so it is in one file that is built once.
add_executable(test_reports reports.cpp)
target_compile_options(test_reports PRIVATE -Wshadow -Wconversion -fno-exceptions)
target_link_libraries(test_reports PRIVATE werscore::cpp nlohmann_json::nlohmann_json)

# The extension module, with werscore linked in. pip runs this through pyproject.toml.
cmake_minimum_required(VERSION 3.20)
project(werscore_python LANGUAGES C)

set(WERSCORE_PREFIX "" CACHE PATH "An installed werscore to link, in place of building one")
if(WERSCORE_PREFIX)
    find_package(werscore REQUIRED PATHS "${WERSCORE_PREFIX}" NO_DEFAULT_PATH)
else()
    add_subdirectory(../.. werscore)
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)

python_add_library(_native MODULE native/batch_alignment.c
    native/arguments.c native/call.c native/corpus.c native/module.c native/reports.c
    native/arrays.c native/decoders.c native/lattice.c native/scoring.c
    native/adding.c native/states.c native/streams.c)
# The stable ABI of Python 3.10, so that one wheel serves every later version.
target_compile_definitions(_native PRIVATE Py_LIMITED_API=0x030A0000)
set_target_properties(_native PROPERTIES SUFFIX .abi3.so C_STANDARD 11 C_VISIBILITY_PRESET hidden)
target_compile_options(_native PRIVATE
    -Wall -Wextra -Wno-unused-parameter -Werror=implicit-function-declaration)
target_link_libraries(_native PRIVATE werscore::static Threads::Threads)
if(NOT APPLE)
    # Export only the entry point, so that another copy of werscore in the process cannot clash.
    target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endif()

install(TARGETS _native LIBRARY DESTINATION werscore)

# The extension module, with werscore linked in, and the command. pip runs this through
# pyproject.toml.
cmake_minimum_required(VERSION 3.20)
project(werscore_python LANGUAGES C)

set(WERSCORE_PREFIX "" CACHE PATH "An installed werscore to link, in place of building one")
set(WERSCORE_PYTHON "" CACHE PATH "An installed Python of the target platform, when cross-compiling")
option(WERSCORE_COMMAND "Put the werscore command in the wheel" ON)

set(command bin/werscore${CMAKE_EXECUTABLE_SUFFIX})
if(WERSCORE_PREFIX)
    find_package(werscore REQUIRED PATHS "${WERSCORE_PREFIX}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    set(command "${WERSCORE_PREFIX}/${command}")
    if(WERSCORE_COMMAND AND NOT EXISTS "${command}")
        message(WARNING "There is no ${command}, so the package will lack the command")
        set(WERSCORE_COMMAND OFF)
    endif()
else()
    add_subdirectory(../.. werscore)
    set(command "${werscore_BINARY_DIR}/${command}")
endif()

if(WERSCORE_PYTHON)
    # FindPython would run the interpreter.
    file(GLOB_RECURSE header "${WERSCORE_PYTHON}/include/Python.h")
    cmake_path(GET header PARENT_PATH Python_INCLUDE_DIRS)
    set(Python_LIBRARY_DIRS "${WERSCORE_PYTHON}/libs")
else()
    find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
endif()

add_library(_native MODULE native/batch_alignment.c
    native/arguments.c native/call.c native/corpus.c native/module.c native/reports.c
    native/arrays.c native/decoders.c native/lattice.c native/scoring.c
    native/adding.c native/render.c native/states.c native/streams.c)
include(../../cmake/extension.cmake)
werscore_extension(_native PyInit__native)
target_include_directories(_native SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_link_libraries(_native PRIVATE werscore::static)

# The stable ABI of Python 3.10, so that one wheel serves every later version.
target_compile_definitions(_native PRIVATE Py_LIMITED_API=0x030A0000)
set_target_properties(_native PROPERTIES PREFIX "" SUFFIX .abi3.so)
if(WIN32)
    set_target_properties(_native PROPERTIES SUFFIX .pyd)
    target_link_libraries(_native PRIVATE "${Python_LIBRARY_DIRS}/python3.lib")
    if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
        # Older headers define this only for MSVC, and without it Py_ssize_t has 32 bits.
        target_compile_definitions(_native PRIVATE MS_WIN64=)
    endif()
elseif(APPLE)
    # The interpreter that loads the module supplies Python's symbols.
    target_link_options(_native PRIVATE LINKER:-undefined,dynamic_lookup)
endif()

install(TARGETS _native LIBRARY DESTINATION werscore)
# As one of the wheel's scripts, the program itself is on the PATH, and starts without Python.
if(WERSCORE_COMMAND AND SKBUILD)
    install(PROGRAMS "${command}" DESTINATION "${SKBUILD_SCRIPTS_DIR}")
endif()

# The JNI library, with werscore linked in. docs/languages/java.md has the commands.
cmake_minimum_required(VERSION 3.20)
project(werscore_jni LANGUAGES C)

set(WERSCORE_LIBRARY "" CACHE FILEPATH "A library file to link, in place of the installed package")

add_library(werscore_jni SHARED
    alignment.c context.c decoders.c evaluation.c files.c frame.c render.c score.c shim.c stream.c)
if(WIN32)
    # Java looks for no "lib", which MinGW would add.
    set_target_properties(werscore_jni PROPERTIES PREFIX "")
endif()
include(../../../cmake/extension.cmake)
werscore_extension(werscore_jni "Java_werscore_*")
if(UNIX AND NOT APPLE)
    # Other linkers refuse a missing symbol unasked.
    target_link_options(werscore_jni PRIVATE LINKER:--no-undefined)
endif()

if(WERSCORE_LIBRARY)
    find_package(Threads REQUIRED)
    target_include_directories(werscore_jni PRIVATE ../../../include)
    target_link_libraries(werscore_jni PRIVATE
        "${WERSCORE_LIBRARY}" Threads::Threads m ${CMAKE_DL_LIBS})
else()
    find_package(werscore REQUIRED)
    target_link_libraries(werscore_jni PRIVATE werscore::static)
endif()

if(ANDROID)
    # The NDK has its own jni.h. Android 15 devices may have 16 KB pages.
    target_link_options(werscore_jni PRIVATE LINKER:-z,max-page-size=16384)
    target_link_libraries(werscore_jni PRIVATE log)
    set(folder ${ANDROID_ABI})
else()
    # Only the headers are needed. FindJNI would also ask for AWT, which a headless JDK lacks.
    find_package(Java 17 REQUIRED COMPONENTS Development)
    file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
    cmake_path(SET jdk NORMALIZE "${javac}/../..")
    # This machine's jni_md.h serves every 64-bit platform, but for the way that Windows exports.
    file(GLOB jni_md "${jdk}/include/*/jni_md.h")
    cmake_path(GET jni_md PARENT_PATH jni_md_folder)
    target_include_directories(werscore_jni SYSTEM PRIVATE "${jdk}/include" "${jni_md_folder}")
    if(WIN32)
        target_compile_options(werscore_jni PRIVATE "-DJNIEXPORT=__declspec(dllexport)")
    endif()

    # The name that Platform.java gives.
    string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" folder)
    string(REPLACE darwin macos folder ${folder})
    string(REPLACE amd64 x86_64 folder ${folder})
    string(REPLACE arm64 aarch64 folder ${folder})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        include(CheckSymbolExists)
        check_symbol_exists(__GLIBC__ features.h has_glibc)
        if(NOT has_glibc)
            string(REPLACE linux linux-musl folder ${folder})
        endif()
    endif()
endif()

# A DLL counts as RUNTIME. Its import library is of no use to Java, so it is not installed.
if(WIN32)
    install(TARGETS werscore_jni RUNTIME DESTINATION ${folder})
else()
    install(TARGETS werscore_jni LIBRARY DESTINATION ${folder})
endif()

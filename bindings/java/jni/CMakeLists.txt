# The JNI library, with werscore linked in. docs/java.md has the commands.
cmake_minimum_required(VERSION 3.20)
project(werscore_jni LANGUAGES C)

set(WERSCORE_LIBRARY "" CACHE FILEPATH "A library file to link, in place of the installed package")

add_library(werscore_jni SHARED
    alignment.c context.c decoders.c evaluation.c files.c frame.c score.c shim.c stream.c)
target_compile_features(werscore_jni PRIVATE c_std_11)
target_compile_options(werscore_jni PRIVATE -Wall -Wextra -Wno-unused-parameter)
# Export only the native methods, so that another copy of werscore in the process cannot clash.
set_target_properties(werscore_jni PROPERTIES C_VISIBILITY_PRESET hidden)
target_link_options(werscore_jni PRIVATE
    LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--no-undefined)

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
    string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
    target_include_directories(werscore_jni SYSTEM PRIVATE "${jdk}/include" "${jdk}/include/${system}")
    set(folder ${system}-${CMAKE_SYSTEM_PROCESSOR})
endif()

install(TARGETS werscore_jni LIBRARY DESTINATION ${folder})

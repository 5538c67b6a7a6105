cmake_minimum_required(VERSION 3.20)
project(examples LANGUAGES CXX)

find_package(werscore REQUIRED)
add_executable(nbest nbest.cpp)
target_link_libraries(nbest PRIVATE werscore::cpp)

find_path(KALDI_INCLUDE_DIR kaldi/base/kaldi-common.h HINTS "$ENV{KALDI_ROOT}/include")
if(KALDI_INCLUDE_DIR)
    add_executable(kaldi_wer kaldi_wer.cpp)
    target_include_directories(kaldi_wer SYSTEM PRIVATE "${KALDI_INCLUDE_DIR}" "${KALDI_INCLUDE_DIR}/kaldi")
    # These must match how Kaldi was built; the defaults suit conda-forge's package.
    set(KALDI_DEFINITIONS HAVE_OPENBLAS OPENFST_VER=10804 CACHE STRING "Kaldi's compile definitions")
    target_compile_definitions(kaldi_wer PRIVATE ${KALDI_DEFINITIONS})
    target_link_directories(kaldi_wer PRIVATE "${KALDI_INCLUDE_DIR}/../lib")
    target_link_libraries(kaldi_wer PRIVATE werscore::cpp kaldi-util kaldi-matrix kaldi-base)
else()
    message(STATUS "Kaldi was not found: set KALDI_ROOT to build kaldi_wer")
endif()

// What the C++ tests share. The first failed check ends the program.
#pragma once

#include <werscore.hpp>

[[noreturn]] inline void fail(const char *file, int line, const char *what) {
    std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    std::_Exit(1);
}

#define CHECK(...) ((__VA_ARGS__) ? void() : fail(__FILE__, __LINE__, #__VA_ARGS__))

// The counts of one pair.
inline werscore::Counts counts(uint64_t h, uint64_t s, uint64_t d, uint64_t i) {
    return werscore_counts{h, s, d, i, 1, s + d + i > 0};
}

template <class T> bool fails(const werscore::Result<T> &result, werscore::Status status) {
    return !result && result.error().status == status && !result.error().message.empty();
}

void test_golden(const char *path);
void test_calls();
void test_decoders();
void test_batch_alignment();
void test_evaluation();
void test_meeting();
void test_lattice();
void test_files();
void test_lifetime();

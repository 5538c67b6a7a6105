// What the C++ tests share. The first failed check ends the program.
#pragma once

#include <fstream>
#include <sstream>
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

inline bool holds(const werscore::Result<std::string> &json, std::string_view part) {
    return json.value().find(part) != std::string::npos;
}

inline std::string read_file(const std::string &path) {
    std::ostringstream bytes;
    CHECK(bytes << std::ifstream(path, std::ios::binary).rdbuf());
    return bytes.str();
}

inline std::vector<std::string> split(const std::string &text, char separator) {
    std::vector<std::string> parts;
    std::istringstream stream(text.empty() ? text : text + separator);
    for (std::string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

// The state of the rows whose index % `shards` is `shard`.
std::string save_shard(const std::string &rows, const std::string &analysis, std::size_t shard,
                       std::size_t shards);

void test_golden(const std::string &path);
void test_states(const std::string &folder);
void test_calls();
void test_decoders();
void test_batch_alignment();
void test_evaluation();
void test_meeting();
void test_lattice();
void test_files();
void test_lifetime();

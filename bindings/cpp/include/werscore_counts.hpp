// Counts and their rates. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_COUNTS_HPP
#define WERSCORE_COUNTS_HPP

#include <werscore.h>

#include <cstdint>
#include <limits>

namespace werscore {

enum class Metric : std::uint32_t {
    ErrorRate = WERSCORE_METRIC_ERROR_RATE,
    Wrr = WERSCORE_METRIC_WRR,
    Ser = WERSCORE_METRIC_SER,
    Mer = WERSCORE_METRIC_MER,
    Wil = WERSCORE_METRIC_WIL,
    Wip = WERSCORE_METRIC_WIP,
};

/// hits, substitutions, deletions, insertions, utterances and wrong_utterances.
struct Counts : werscore_counts {
    Counts(const werscore_counts &counts = {}) noexcept : werscore_counts(counts) {}

    std::uint64_t errors() const noexcept { return substitutions + deletions + insertions; }
    std::uint64_t reference_length() const noexcept { return hits + substitutions + deletions; }

    /// A fraction: 0.25 is 25%. NaN where undefined, as for an empty reference.
    double rate(Metric metric = Metric::ErrorRate) const noexcept {
        double out = 0;
        return werscore_rate(this, static_cast<std::uint32_t>(metric), &out, nullptr)
                   ? std::numeric_limits<double>::quiet_NaN()
                   : out;
    }

    Counts &operator+=(const Counts &other) noexcept {
        hits += other.hits;
        substitutions += other.substitutions;
        deletions += other.deletions;
        insertions += other.insertions;
        utterances += other.utterances;
        wrong_utterances += other.wrong_utterances;
        return *this;
    }
    friend Counts operator+(Counts a, const Counts &b) noexcept { return a += b; }
    friend bool operator==(const Counts &a, const Counts &b) noexcept {
        return a.hits == b.hits && a.substitutions == b.substitutions &&
               a.deletions == b.deletions && a.insertions == b.insertions &&
               a.utterances == b.utterances && a.wrong_utterances == b.wrong_utterances;
    }
    friend bool operator!=(const Counts &a, const Counts &b) noexcept { return !(a == b); }
};
static_assert(sizeof(Counts) == sizeof(werscore_counts), "the library fills arrays of Counts");

} // namespace werscore

#endif

// Kaldi's edit distance over a batch, on vectors that are built outside the timing.

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "util/edit-distance.h"

using Ids = std::vector<int32_t>;
using Pairs = std::vector<std::pair<Ids, Ids>>;
// The fields of werscore_counts.
using Counts = std::array<uint64_t, 6>;

extern "C" Pairs *kaldi_pairs_new(const int32_t *ids, const uint64_t *offsets, size_t count) {
    auto *pairs = new Pairs;
    for (const uint64_t *at = offsets; at < offsets + 2 * count; at += 2) {
        pairs->emplace_back(Ids(ids + at[0], ids + at[1]), Ids(ids + at[1], ids + at[2]));
    }
    return pairs;
}

extern "C" void kaldi_pairs_free(Pairs *pairs) { delete pairs; }

extern "C" void kaldi_each(const Pairs *pairs, Counts *each, Counts *total) {
    *total = {};
    for (const auto &[reference, hypothesis] : *pairs) {
        int32_t ins = 0;
        int32_t del = 0;
        int32_t sub = 0;
        const bool wrong =
            kaldi::LevenshteinEditDistance(reference, hypothesis, &ins, &del, &sub) > 0;
        *each = {
            reference.size() - sub - del, uint64_t(sub), uint64_t(del), uint64_t(ins), 1, wrong};
        for (size_t field = 0; field < total->size(); ++field) {
            (*total)[field] += (*each)[field];
        }
        ++each;
    }
}

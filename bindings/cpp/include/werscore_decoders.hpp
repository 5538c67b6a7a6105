// What the calls on n-best lists give, and the row splits that they take.
// A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_DECODERS_HPP
#define WERSCORE_DECODERS_HPP

#include "werscore_counts.hpp"
#include "werscore_ranges.hpp"

namespace werscore {

struct Nbest {
    std::vector<Counts> each;
    std::size_t oracle = 0; ///< The hypothesis with the fewest errors, the first on a tie.
};

struct NbestLists {
    std::vector<Counts> each;          ///< Of every hypothesis, list after list.
    std::vector<std::int64_t> oracles; ///< The best one's place in each list; -1 if it is empty.
};

/// The errors between every two hypotheses of a list. It is symmetric.
struct ErrorMatrix {
    std::size_t size = 0;              ///< The number of hypotheses.
    std::vector<std::uint32_t> errors; ///< Row after row.

    std::uint32_t operator()(std::size_t i, std::size_t j) const { return errors[i * size + j]; }
};

namespace detail {

using SplitList = std::initializer_list<std::uint64_t>;

/// Splits of any integer type in 64 bits. An empty range has no rows.
template <class Range> std::vector<std::uint64_t> splits(const Range &range) {
    static_assert(std::is_integral_v<std::decay_t<Item<Range>>>, "expected a range of integers");
    std::vector<std::uint64_t> wide(std::begin(range), std::end(range));
    if (wide.empty()) {
        wide.push_back(0);
    }
    return wide;
}

} // namespace detail
} // namespace werscore

#endif

// The alignments of a batch. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_BATCH_ALIGNMENT_HPP
#define WERSCORE_BATCH_ALIGNMENT_HPP

#include "werscore_calls.hpp"

namespace werscore {

/// Steps in a row with the same op.
struct Run {
    Op op;
    std::uint32_t length; ///< The number of steps.
    /// Indices of the caller's tokens or ids. For texts, token numbers or, on request, bytes.
    Span reference, hypothesis;
};

/// What to give of a batch's alignments.
class RunOptions {
  public:
    /// Leaves out the runs of hits.
    RunOptions &errors_only() { return set(WERSCORE_ALIGN_FLAG_ERRORS_ONLY); }
    /// Places the runs of texts by the bytes of the original texts.
    RunOptions &spans() { return set(WERSCORE_ALIGN_FLAG_SPANS); }

    std::uint32_t flags() const noexcept { return flags_; }

  private:
    RunOptions &set(std::uint32_t flag) {
        flags_ |= flag;
        return *this;
    }

    std::uint32_t flags_ = 0;
};

struct BatchAlignment {
    /// Pair k has the runs from `row_splits[k]` up to `row_splits[k + 1]`.
    std::vector<Run> runs;
    std::vector<std::uint64_t> row_splits;
    std::vector<Counts> each;
    Counts total;
};

namespace detail {

/// Calls a C function that aligns a batch, and copies what it gives.
template <class Function, class... Arguments>
Result<BatchAlignment> align_batch(Function function, Arguments... arguments) {
    werscore_batch_alignment *handle = nullptr;
    auto done = run(function, arguments..., &handle);
    if (!done) {
        return done.error();
    }
    Owned<werscore_batch_alignment> owner(handle, werscore_batch_alignment_free);
    werscore_batch_arrays arrays = werscore_batch_alignment_arrays(handle);
    BatchAlignment batch;
    batch.runs.reserve(arrays.run_count);
    for (std::size_t i = 0; i < arrays.run_count; i++) {
        const werscore_run &next = arrays.runs[i];
        batch.runs.push_back(
            {static_cast<Op>(next.op), next.length, Span{next.reference}, Span{next.hypothesis}});
    }
    batch.row_splits.assign(arrays.row_splits, arrays.row_splits + arrays.pairs + 1);
    batch.each.assign(arrays.each, arrays.each + arrays.pairs);
    batch.total = arrays.total;
    return batch;
}

} // namespace detail

} // namespace werscore

#endif

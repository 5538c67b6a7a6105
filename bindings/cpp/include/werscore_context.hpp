// Scoring with one config. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_CONTEXT_HPP
#define WERSCORE_CONTEXT_HPP

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "werscore_batch_alignment.hpp"
#include "werscore_calls.hpp"
#include "werscore_decoders.hpp"
#include "werscore_job.hpp"
#include "werscore_meeting.hpp"
#include "werscore_options.hpp"
#include "werscore_ranges.hpp"

namespace werscore {

class Lattice;
struct OraclePath;

/// A configuration ready to score with. Any number of threads may call it at once.
///
/// Copies are cheap and share one native context, which ends, with its threads, when the last copy
/// does. A context that was moved from answers every call with Status::InvalidArgument.
///
/// Tokens and texts are any range of what converts to string_view; ids are any range of integers.
/// Braced lists serve for both. `each`, if given, gets the counts of every pair.
class Context {
  public:
    /// `threads` is the most that a batch uses: 0 for one per core, 1 for the calling thread alone.
    static Result<Context> create(const Options &options = {}, std::size_t threads = 0) {
        return from_json(options.json(), threads);
    }
    static Result<Context> from_json(std::string_view json, std::size_t threads = 0) {
        werscore_context *handle = nullptr;
        werscore_error *error = nullptr;
        if (auto status = werscore_context_new(detail::str(json), threads, &handle, &error)) {
            return detail::take(status, error);
        }
        return Context(handle);
    }

    /// JSON that from_json accepts.
    std::string config() const { return detail::copy(werscore_context_config(get())); }
    /// Scores of the same pairs are comparable when their signatures are equal.
    std::string signature() const { return detail::copy(werscore_context_signature(get())); }

    Result<std::string> normalize(std::string_view text) const {
        return detail::call<werscore_text *>(werscore_normalize, get(), detail::str(text));
    }

    /// Each part of `text` with its readings under `spoken`, the commonest first.
    Result<std::vector<std::vector<std::string>>> readings(std::string_view text) const {
        const Result<std::string> lines =
            detail::call<werscore_text *>(werscore_readings, get(), detail::str(text));
        if (!lines) {
            return lines.error();
        }
        std::vector<std::vector<std::string>> parts;
        std::vector<std::string> part;
        std::string reading;
        for (const char byte : lines.value()) {
            if (byte == '\n') {
                parts.push_back(std::exchange(part, {}));
            } else if (byte == '\t') {
                part.push_back(std::exchange(reading, {}));
            } else {
                reading += byte;
            }
        }
        return parts;
    }

    Result<Counts> score(std::string_view reference, std::string_view hypothesis,
                         const Job *job = nullptr) const {
        return detail::call<werscore_counts>(werscore_score, get(), detail::str(reference),
                                             detail::str(hypothesis), get(job));
    }
    template <class R = detail::TextList, class H = detail::TextList>
    Result<Counts> score_tokens(const R &reference, const H &hypothesis,
                                const Job *job = nullptr) const {
        return on_tokens<werscore_counts>(werscore_score_tokens, reference, hypothesis, job);
    }
    template <class R = detail::IdList, class H = detail::IdList>
    Result<Counts> score_ids(const R &reference, const H &hypothesis,
                             const Job *job = nullptr) const {
        return on_ids<werscore_counts>(werscore_score_ids, reference, hypothesis, job);
    }

    Result<Alignment> align(std::string_view reference, std::string_view hypothesis,
                            const Job *job = nullptr) const {
        return detail::call<werscore_alignment *>(werscore_align, get(), detail::str(reference),
                                                  detail::str(hypothesis), get(job));
    }
    template <class R = detail::TextList, class H = detail::TextList>
    Result<Alignment> align_tokens(const R &reference, const H &hypothesis,
                                   const Job *job = nullptr) const {
        return on_tokens<werscore_alignment *>(werscore_align_tokens, reference, hypothesis, job);
    }
    template <class R = detail::IdList, class H = detail::IdList>
    Result<Alignment> align_ids(const R &reference, const H &hypothesis,
                                const Job *job = nullptr) const {
        return on_ids<werscore_alignment *>(werscore_align_ids, reference, hypothesis, job);
    }

    /// The runs of each hypothesis against the reference in the same place.
    template <class R = detail::TextList, class H = detail::TextList>
    Result<BatchAlignment> align_batch(const R &references, const H &hypotheses,
                                       const RunOptions &options = {},
                                       const Job *job = nullptr) const {
        detail::Texts left(references), right(hypotheses);
        if (left.size() != right.size()) {
            return detail::unpaired();
        }
        return detail::align_batch(werscore_align_batch, get(), left.data(), right.data(),
                                   left.size(), options.flags(), get(job));
    }
    template <class R = detail::TextLists, class H = detail::TextLists>
    Result<BatchAlignment> align_batch_tokens(const R &references, const H &hypotheses,
                                              const RunOptions &options = {},
                                              const Job *job = nullptr) const {
        detail::PackedPairs<detail::TokenCopies> pairs(references, hypotheses);
        if (!pairs.paired) {
            return detail::unpaired();
        }
        detail::Texts tokens = pairs.items.views();
        return detail::align_batch(werscore_align_packed_tokens, get(), tokens.data(),
                                   tokens.size(), pairs.offsets.data(), pairs.size(),
                                   options.flags(), get(job));
    }
    template <class R = detail::IdLists, class H = detail::IdLists>
    Result<BatchAlignment> align_batch_ids(const R &references, const H &hypotheses,
                                           const RunOptions &options = {},
                                           const Job *job = nullptr) const {
        detail::PackedPairs<detail::Ids> pairs(references, hypotheses);
        if (!pairs.paired || !pairs.items.fit()) {
            return pairs.paired ? detail::wide_id() : detail::unpaired();
        }
        return detail::align_batch(werscore_align_packed_ids, get(), pairs.items.data(),
                                   pairs.items.size(), pairs.offsets.data(), pairs.size(),
                                   options.flags(), get(job));
    }

    /// The total of each hypothesis against the reference in the same place.
    template <class R = detail::TextList, class H = detail::TextList>
    Result<Counts> score_batch(const R &references, const H &hypotheses,
                               std::vector<Counts> *each = nullptr,
                               const Job *job = nullptr) const {
        detail::Texts left(references), right(hypotheses);
        if (left.size() != right.size()) {
            return detail::unpaired();
        }
        return on_batch(werscore_score_batch, left.size(), each, job, left.data(), right.data());
    }
    template <class R = std::initializer_list<detail::IdList>,
              class H = std::initializer_list<detail::IdList>>
    Result<Counts> score_batch_ids(const R &references, const H &hypotheses,
                                   std::vector<Counts> *each = nullptr,
                                   const Job *job = nullptr) const {
        detail::PackedPairs<detail::Ids> pairs(references, hypotheses);
        if (!pairs.paired) {
            return detail::unpaired();
        }
        return on_packed_ids(pairs.items, pairs.offsets, each, job);
    }

    /// Text k is from `offsets[k]` up to `offsets[k + 1]`: reference 0, hypothesis 0, and so on.
    Result<Counts> score_packed(std::string_view bytes, const std::vector<std::uint64_t> &offsets,
                                std::vector<Counts> *each = nullptr,
                                const Job *job = nullptr) const {
        if (offsets.size() % 2 == 0) {
            return detail::even_offsets();
        }
        return on_batch(werscore_score_packed, offsets.size() / 2, each, job, detail::str(bytes),
                        offsets.data());
    }
    template <class Range = detail::IdList>
    Result<Counts> score_packed_ids(const Range &ids, const std::vector<std::uint64_t> &offsets,
                                    std::vector<Counts> *each = nullptr,
                                    const Job *job = nullptr) const {
        if (offsets.size() % 2 == 0) {
            return detail::even_offsets();
        }
        return on_packed_ids(detail::Ids(ids), offsets, each, job);
    }

    template <class H = detail::TextList>
    Result<Nbest> score_nbest(std::string_view reference, const H &hypotheses,
                              const Job *job = nullptr) const {
        detail::Texts list(hypotheses);
        return on_nbest(werscore_score_nbest, list.size(), job, detail::str(reference),
                        list.data());
    }
    template <class R = detail::IdList, class H = std::initializer_list<detail::IdList>>
    Result<Nbest> score_nbest_ids(const R &reference, const H &hypotheses,
                                  const Job *job = nullptr) const {
        detail::Ids truth(reference), ids;
        std::vector<std::uint64_t> offsets{0};
        for (auto &&hypothesis : hypotheses) {
            ids.append(hypothesis);
            offsets.push_back(ids.size());
        }
        if (!truth.fit() || !ids.fit()) {
            return detail::wide_id();
        }
        return on_nbest(werscore_score_nbest_ids, offsets.size() - 1, job, truth.data(),
                        truth.size(), ids.data(), ids.size(), offsets.data());
    }

    /// Many lists from flat ids. Each of the splits is a range of integers that starts with 0:
    /// `reference_splits` and `hypothesis_splits` cut ids into rows, and `list_splits` cuts the
    /// hypotheses into one list for each reference.
    template <class R = detail::IdList, class RS = detail::SplitList, class H = detail::IdList,
              class HS = detail::SplitList, class LS = detail::SplitList>
    Result<NbestLists> score_nbest_lists(const R &references, const RS &reference_splits,
                                         const H &hypotheses, const HS &hypothesis_splits,
                                         const LS &list_splits, const Job *job = nullptr) const {
        detail::Ids said(references), heard(hypotheses);
        auto said_rows = detail::splits(reference_splits), lists = detail::splits(list_splits);
        auto heard_rows = detail::splits(hypothesis_splits);
        if (!said.fit() || !heard.fit()) {
            return detail::wide_id();
        }
        if (said_rows.size() != lists.size()) {
            return Error(Status::InvalidArgument, "the references and the lists differ in number");
        }
        NbestLists out{std::vector<Counts>(heard_rows.size() - 1),
                       std::vector<std::int64_t>(lists.size() - 1)};
        auto done = detail::run(werscore_score_nbest_lists, get(), said.data(), said.size(),
                                said_rows.data(), heard.data(), heard.size(), heard_rows.data(),
                                out.each.size(), lists.data(), out.oracles.size(), get(job),
                                out.each.data(), out.oracles.data());
        if (!done) {
            return done.error();
        }
        return out;
    }

    /// Against the best prefix of the reference, whose length is the counts' reference_length().
    Result<Counts> score_partial(std::string_view reference, std::string_view hypothesis,
                                 const Job *job = nullptr) const {
        return detail::call<werscore_counts>(werscore_score_partial, get(), detail::str(reference),
                                             detail::str(hypothesis), get(job));
    }
    template <class R = detail::TextList, class H = detail::TextList>
    Result<Counts> score_partial_tokens(const R &reference, const H &hypothesis,
                                        const Job *job = nullptr) const {
        return on_tokens<werscore_counts>(werscore_score_partial_tokens, reference, hypothesis,
                                          job);
    }
    template <class R = detail::IdList, class H = detail::IdList>
    Result<Counts> score_partial_ids(const R &reference, const H &hypothesis,
                                     const Job *job = nullptr) const {
        return on_ids<werscore_counts>(werscore_score_partial_ids, reference, hypothesis, job);
    }

    /// The errors between every two hypotheses, for minimum Bayes risk selection.
    template <class H = detail::TextList>
    Result<ErrorMatrix> all_pairs(const H &hypotheses, const Job *job = nullptr) const {
        detail::Texts list(hypotheses);
        return on_all_pairs(werscore_all_pairs, list.size(), job, list.data());
    }
    template <class H = std::initializer_list<detail::TextList>>
    Result<ErrorMatrix> all_pairs_tokens(const H &hypotheses, const Job *job = nullptr) const {
        std::vector<std::string> copies;
        std::vector<std::uint64_t> offsets{0};
        for (auto &&hypothesis : hypotheses) {
            for (auto &&token : hypothesis) {
                copies.emplace_back(std::string_view(token));
            }
            offsets.push_back(copies.size());
        }
        detail::Texts tokens(copies);
        return on_all_pairs(werscore_all_pairs_tokens, offsets.size() - 1, job, tokens.data(),
                            tokens.size(), offsets.data());
    }
    template <class H = std::initializer_list<detail::IdList>>
    Result<ErrorMatrix> all_pairs_ids(const H &hypotheses, const Job *job = nullptr) const {
        detail::Ids ids;
        std::vector<std::uint64_t> offsets{0};
        for (auto &&hypothesis : hypotheses) {
            ids.append(hypothesis);
            offsets.push_back(ids.size());
        }
        if (!ids.fit()) {
            return detail::wide_id();
        }
        return on_all_pairs(werscore_all_pairs_ids, offsets.size() - 1, job, ids.data(), ids.size(),
                            offsets.data());
    }

    /// The counts of the lattice's path with the fewest errors, then the most hits.
    template <class R = detail::IdList>
    Result<Counts> score_lattice(const R &reference, const Lattice &lattice,
                                 const Job *job = nullptr) const;
    /// The same with the path, which takes up to four times as long.
    template <class R = detail::IdList>
    Result<OraclePath> oracle_path(const R &reference, const Lattice &lattice,
                                   const Job *job = nullptr) const;

    /// The cpWER, ORC-WER or a timed form of either, for each session and for all, as JSON.
    Result<std::string> score_meetings(const std::vector<Segment> &reference,
                                       const std::vector<Segment> &hypothesis,
                                       const MeetingOptions &options = {},
                                       const Job *job = nullptr) const {
        return detail::call<werscore_text *>(
            werscore_score_meetings, get(), detail::str(detail::json(reference)),
            detail::str(detail::json(hypothesis)), detail::str(options.json()), get(job));
    }

    /// Reads and pairs two files or folders, and gives the report as JSON, with its "notes" and
    /// what was "unpaired". With an empty `hypothesis`, the reference is a table with both texts.
    Result<std::string> score_files(const std::filesystem::path &reference,
                                    const std::filesystem::path &hypothesis = {},
                                    const ReadOptions &options = {}, const Analysis &analysis = {},
                                    const Job *job = nullptr) const {
        return detail::call<werscore_text *>(
            werscore_score_files, get(), detail::str(detail::utf8(reference)),
            detail::str(detail::utf8(hypothesis)), detail::str(options.json()),
            detail::str(analysis.json()), get(job));
    }

    /// The leaderboard of `results`, such as "results/{system}/{set}.jsonl", as JSON. `references`
    /// has "{set}" too, or is empty if each result is a table with both texts.
    Result<std::string> score_leaderboard(const std::filesystem::path &results,
                                          const std::filesystem::path &references = {},
                                          const ReadOptions &options = {},
                                          const Job *job = nullptr) const {
        return detail::call<werscore_text *>(
            werscore_score_leaderboard, get(), detail::str(detail::utf8(results)),
            detail::str(detail::utf8(references)), detail::str(options.json()), get(job));
    }

  private:
    friend class Corpus;
    friend class Evaluation;
    friend class Stream;

    explicit Context(werscore_context *handle) : handle_(handle, werscore_context_free) {}
    const werscore_context *get() const noexcept { return handle_.get(); }
    static const werscore_job *get(const Job *job) noexcept { return job ? job->handle_ : nullptr; }

    template <class Out> using ResultOf = Result<decltype(detail::take(Out{}))>;

    template <class Out, class Function, class R, class H>
    ResultOf<Out> on_tokens(Function function, const R &reference, const H &hypothesis,
                            const Job *job) const {
        detail::Texts left(reference), right(hypothesis);
        return detail::call<Out>(function, get(), left.data(), left.size(), right.data(),
                                 right.size(), get(job));
    }

    template <class Out, class Function, class R, class H>
    ResultOf<Out> on_ids(Function function, const R &reference, const H &hypothesis,
                         const Job *job) const {
        detail::Ids left(reference), right(hypothesis);
        if (!left.fit() || !right.fit()) {
            return detail::wide_id();
        }
        return detail::call<Out>(function, get(), left.data(), left.size(), right.data(),
                                 right.size(), get(job));
    }

    template <class Function, class... Input>
    Result<Counts> on_batch(Function function, std::size_t pairs, std::vector<Counts> *each,
                            const Job *job, Input... input) const {
        if (each) {
            each->resize(pairs);
        }
        return detail::call<werscore_counts>(function, get(), input..., pairs, get(job),
                                             each ? each->data() : nullptr);
    }

    Result<Counts> on_packed_ids(const detail::Ids &ids, const std::vector<std::uint64_t> &offsets,
                                 std::vector<Counts> *each, const Job *job) const {
        if (!ids.fit()) {
            return detail::wide_id();
        }
        return on_batch(werscore_score_packed_ids, offsets.size() / 2, each, job, ids.data(),
                        ids.size(), offsets.data());
    }

    template <class Function, class... Input>
    Result<Nbest> on_nbest(Function function, std::size_t count, const Job *job,
                           Input... input) const {
        std::vector<Counts> each(count);
        auto oracle =
            detail::call<std::size_t>(function, get(), input..., count, get(job), each.data());
        if (!oracle) {
            return oracle.error();
        }
        return Nbest{std::move(each), oracle.value()};
    }

    template <class Function, class... Input>
    Result<ErrorMatrix> on_all_pairs(Function function, std::size_t count, const Job *job,
                                     Input... input) const {
        ErrorMatrix matrix{count, std::vector<std::uint32_t>(count * count)};
        auto done = detail::run(function, get(), input..., count, get(job), matrix.errors.data());
        if (!done) {
            return done.error();
        }
        return matrix;
    }

    std::shared_ptr<const werscore_context> handle_;
};

} // namespace werscore

#endif

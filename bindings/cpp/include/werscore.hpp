// werscore for C++17. SPDX-License-Identifier: MIT OR Apache-2.0
//
//     auto context = werscore::Context::create().value();
//     double wer = context.score("Turn it on.", "turn it off").value().rate();
//
// werscore.h describes what each call computes, and its limits. Here, a call that can fail returns
// a Result, and every result owns its data: none points into a context or into the input.

#ifndef WERSCORE_HPP
#define WERSCORE_HPP

#include <werscore.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "werscore_analysis.hpp"
#include "werscore_decoders.hpp"
#include "werscore_json.hpp"
#include "werscore_meeting.hpp"
#include "werscore_options.hpp"
#include "werscore_ranges.hpp"
#include "werscore_read_options.hpp"

namespace werscore {

/// The version of the library in use.
inline std::string_view version() noexcept { return werscore_version(); }

/// Why a call failed. Later versions may add values.
enum class Status : std::uint32_t {
    InvalidArgument = WERSCORE_STATUS_INVALID_ARGUMENT,
    InvalidUtf8 = WERSCORE_STATUS_INVALID_UTF8,
    InvalidConfig = WERSCORE_STATUS_INVALID_CONFIG,
    LimitExceeded = WERSCORE_STATUS_LIMIT_EXCEEDED,
    OutOfMemory = WERSCORE_STATUS_OUT_OF_MEMORY,
    Cancelled = WERSCORE_STATUS_CANCELLED,
    Internal = WERSCORE_STATUS_INTERNAL,
    InvalidMarkup = WERSCORE_STATUS_INVALID_MARKUP,
    InvalidFile = WERSCORE_STATUS_INVALID_FILE,
};

/// The side of a pair that an error is on.
enum class Side : std::uint32_t {
    None = WERSCORE_SIDE_NONE,
    Reference = WERSCORE_SIDE_REFERENCE,
    Hypothesis = WERSCORE_SIDE_HYPOTHESIS,
};

struct Error : std::exception {
    Error(Status cause, std::string text, std::int64_t at_item = -1, Side on_side = Side::None,
          std::int64_t at_byte = -1)
        : status(cause), message(std::move(text)), item(at_item), side(on_side), offset(at_byte) {}
    const char *what() const noexcept override { return message.c_str(); }

    Status status;
    std::string message;
    std::int64_t item;   ///< The index of the pair, hypothesis or token at fault, or -1.
    Side side;           ///< The side at fault.
    std::int64_t offset; ///< The offset of the byte at fault in its own text, or -1.
};

/// A value or an Error, in the manner of std::expected.
template <class T> class [[nodiscard]] Result {
  public:
    Result(T outcome) : state_(std::move(outcome)) {}
    Result(Error failure) : state_(std::move(failure)) {}

    explicit operator bool() const noexcept { return state_.index() == 0; }
    /// Only for a result that is false.
    const Error &error() const { return std::get<Error>(state_); }

    /// On a failure, throws the Error; with exceptions off, prints it and aborts.
    const T &value() const & { return require(), *std::get_if<T>(&state_); }
    T value() && { return require(), std::move(*std::get_if<T>(&state_)); }
    const T *operator->() const & { return &value(); }
    /// It would dangle in `for (auto edit : context.align(a, b)->edits)`. Use value().
    const T *operator->() && = delete;

  private:
    void require() const {
        if (!*this) {
#ifdef __cpp_exceptions
            throw Error(error());
#else
            std::fprintf(stderr, "werscore: %s\n", error().what());
            std::abort();
#endif
        }
    }

    std::variant<T, Error> state_;
};

/// The value of a call that has nothing to give but success.
struct Done {};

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

struct Nbest {
    std::vector<Counts> each;
    std::size_t oracle = 0; ///< The hypothesis with the fewest errors, the first on a tie.
};

struct NbestLists {
    std::vector<Counts> each;          ///< Of every hypothesis, list after list.
    std::vector<std::int64_t> oracles; ///< The best one's place in each list; -1 if it is empty.
};

enum class Op : std::uint32_t {
    Hit = WERSCORE_OP_HIT,
    Substitution = WERSCORE_OP_SUBSTITUTION,
    Deletion = WERSCORE_OP_DELETION,
    Insertion = WERSCORE_OP_INSERTION,
};

/// From `start` up to `end`: bytes of a text, or indices of tokens or ids.
struct Span : werscore_span {
    bool empty() const noexcept { return start == end; }
    /// The part of `text` that the span covers.
    std::string_view of(std::string_view text) const { return text.substr(start, end - start); }
};

struct Edit {
    Op op;
    Span reference, hypothesis;             ///< In the input. Empty on a side with no token.
    Span reference_token, hypothesis_token; ///< In the normalised texts of the Alignment.
};

struct Alignment {
    std::vector<Edit> edits; ///< In order, hits included.
    Counts counts;
    std::string reference, hypothesis; ///< As normalised. Empty for tokens and ids.
};

/// Lets another thread cancel a call or watch it. Pass it to one call at a time.
class Job {
  public:
    Job() = default;
    Job(const Job &) = delete;
    Job &operator=(const Job &) = delete;
    ~Job() { werscore_job_free(handle_); }

    /// A job stays cancelled, so this may come before the call.
    void cancel() const noexcept { werscore_job_cancel(handle_); }
    /// From 0 to 1.
    double progress() const noexcept { return werscore_job_progress(handle_); }

  private:
    friend class Context;
    werscore_job *handle_ = werscore_job_new();
};

namespace detail {

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

inline std::string copy(werscore_str text) { return {text.data, text.length}; }

inline Error wide_id() { return {Status::InvalidArgument, "an id does not fit in int32_t"}; }
inline Error unpaired() {
    return {Status::InvalidArgument, "the references and the hypotheses differ in number"};
}
inline Error even_offsets() {
    return {Status::InvalidArgument, "there must be two offsets for each pair, and one more"};
}

inline Error take(werscore_status status, werscore_error *handle) {
    Owned<werscore_error> owner(handle, werscore_error_free);
    return {static_cast<Status>(status), copy(werscore_error_message(handle)),
            werscore_error_item(handle), static_cast<Side>(werscore_error_side(handle)),
            werscore_error_offset(handle)};
}

inline Alignment take(werscore_alignment *handle) {
    Owned<werscore_alignment> owner(handle, werscore_alignment_free);
    Alignment alignment{{},
                        werscore_alignment_counts(handle),
                        copy(werscore_alignment_reference(handle)),
                        copy(werscore_alignment_hypothesis(handle))};
    std::size_t count = 0;
    const werscore_edit *edit = werscore_alignment_edits(handle, &count);
    alignment.edits.reserve(count);
    for (; count > 0; --count, ++edit) {
        alignment.edits.push_back({static_cast<Op>(edit->op), Span{edit->reference},
                                   Span{edit->hypothesis}, Span{edit->reference_token},
                                   Span{edit->hypothesis_token}});
    }
    return alignment;
}

inline std::string take(werscore_text *handle) {
    Owned<werscore_text> owner(handle, werscore_text_free);
    return copy(werscore_text_view(handle));
}

inline Counts take(const werscore_counts &counts) noexcept { return counts; }
inline std::size_t take(std::size_t index) noexcept { return index; }

/// Calls a C function whose last arguments are an `Out *` and the error.
template <class Out, class Function, class... Arguments>
inline auto call(Function function, Arguments... arguments) -> Result<decltype(take(Out{}))> {
    Out out;
    werscore_error *error;
    if (werscore_status status = function(arguments..., &out, &error)) {
        return take(status, error);
    }
    return take(out);
}

/// Calls a C function whose last argument is the error.
template <class Function, class... Arguments>
Result<Done> run(Function function, Arguments... arguments) {
    werscore_error *error;
    if (werscore_status status = function(arguments..., &error)) {
        return take(status, error);
    }
    return Done{};
}

} // namespace detail

} // namespace werscore

// This needs the types above, and Context needs it.
#include "werscore_batch_alignment.hpp"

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

    /// The cpWER or tcpWER of all sessions, with each one's pairing of speakers, as JSON.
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

#include "werscore_evaluation.hpp"
#include "werscore_lattice.hpp"
// This completes Evaluation, so it comes after it.
#include "werscore_corpus.hpp"

#endif

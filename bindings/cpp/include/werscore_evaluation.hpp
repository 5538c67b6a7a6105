// Evaluations, comparisons and streams. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_EVALUATION_HPP
#define WERSCORE_EVALUATION_HPP

namespace werscore {

class Corpus;

/// A part of a reference with fields of its own, such as one speaker's turn.
struct ReferenceSegment {
    std::size_t end{}; ///< The offset in the reference at which it ends and the next one starts.
    std::map<std::string, std::string> fields{}; ///< Take the place of the utterance's.

    std::string json() const {
        return detail::Object().set("end", end).set("fields", fields).json();
    }
};

/// What is known of an utterance besides its texts. All of it is optional.
struct Metadata {
    std::string id{}; ///< Names the utterance in reports, and pairs it in comparisons.
    std::map<std::string, std::string> fields{}; ///< Speaker, accent, device or anything else.
    Keywords keywords{};                         ///< Join the named lists for this utterance alone.
    std::optional<double> audio_seconds{}, processing_seconds{};
    std::vector<ReferenceSegment> segments{}; ///< In order, for slices by their own fields.

    std::string json() const {
        return detail::Object()
            .set("id", id)
            .set("fields", fields)
            .set("keywords", keywords)
            .set("audio_seconds", audio_seconds)
            .set("processing_seconds", processing_seconds)
            .set("segments", segments)
            .json();
    }
};

/// One row of Evaluation::add_batch.
struct Utterance {
    std::string reference, hypothesis;
    Metadata metadata{};
};

/// The times of a streamed utterance. All of them are optional.
struct StreamTimes {
    std::vector<double> word_ends{}; ///< The second at which each word of the reference ends.
    std::optional<double> audio_seconds{}, processing_seconds{};

    std::string json() const {
        return detail::Object()
            .set("word_ends", word_ends)
            .set("audio_seconds", audio_seconds)
            .set("processing_seconds", processing_seconds)
            .json();
    }
};

/// Gathers utterances for a report. Any number of threads may call it at once, and a call that
/// fails changes nothing.
///
/// As with a Context, copies share one native evaluation, and one that was moved from answers
/// with Status::InvalidArgument. It may outlive its context.
class Evaluation {
  public:
    static Result<Evaluation> create(const Context &context, const Analysis &analysis = {}) {
        return from_json(context, analysis.json());
    }
    static Result<Evaluation> from_json(const Context &context, std::string_view analysis) {
        werscore_evaluation *handle = nullptr;
        auto made =
            detail::run(werscore_evaluation_new, context.get(), detail::str(analysis), &handle);
        if (!made) {
            return made.error();
        }
        return Evaluation(handle);
    }

    /// Scores one utterance and adds it.
    Result<Counts> add(std::string_view reference, std::string_view hypothesis,
                       const Metadata &metadata = {}, const Job *job = nullptr) {
        return detail::call<werscore_counts>(werscore_evaluation_add, handle_.get(),
                                             detail::str(reference), detail::str(hypothesis),
                                             detail::str(metadata.json()), Context::get(job));
    }

    /// Adds a range of Utterance, on the context's threads. `each`, if given, gets their counts.
    template <class Range = std::initializer_list<Utterance>>
    Result<Done> add_batch(const Range &utterances, std::vector<Counts> *each = nullptr,
                           const Job *job = nullptr) {
        std::string bytes;
        std::vector<std::uint64_t> offsets{0};
        for (const Utterance &utterance : utterances) {
            offsets.push_back(bytes.append(utterance.reference).size());
            offsets.push_back(bytes.append(utterance.hypothesis).size());
            offsets.push_back(bytes.append(utterance.metadata.json()).size());
        }
        std::size_t rows = offsets.size() / 3;
        if (each) {
            each->resize(rows);
        }
        return detail::run(werscore_evaluation_add_packed, handle_.get(), detail::str(bytes),
                           offsets.data(), rows, Context::get(job), each ? each->data() : nullptr);
    }

    /// As add, for your own tokens, which are not normalised.
    template <class R = detail::TextList, class H = detail::TextList>
    Result<Counts> add_tokens(const R &reference, const H &hypothesis,
                              const Metadata &metadata = {}, const Job *job = nullptr) {
        detail::Texts left(reference), right(hypothesis);
        return detail::call<werscore_counts>(werscore_evaluation_add_tokens, handle_.get(),
                                             left.data(), left.size(), right.data(), right.size(),
                                             detail::str(metadata.json()), Context::get(job));
    }
    /// As add, for ids.
    template <class R = detail::IdList, class H = detail::IdList>
    Result<Counts> add_ids(const R &reference, const H &hypothesis, const Metadata &metadata = {},
                           const Job *job = nullptr) {
        detail::Ids left(reference), right(hypothesis);
        if (!left.fit() || !right.fit()) {
            return detail::wide_id();
        }
        return detail::call<werscore_counts>(werscore_evaluation_add_ids, handle_.get(),
                                             left.data(), left.size(), right.data(), right.size(),
                                             detail::str(metadata.json()), Context::get(job));
    }

    /// As add_batch, for your own tokens. `metadata` is empty, or has an item for every row.
    template <class R = detail::TextLists, class H = detail::TextLists>
    Result<Done> add_batch_tokens(const R &references, const H &hypotheses,
                                  const std::vector<Metadata> &metadata = {},
                                  std::vector<Counts> *each = nullptr, const Job *job = nullptr) {
        detail::PackedPairs<detail::TokenCopies> pairs(references, hypotheses);
        return add_packed(werscore_evaluation_add_packed_tokens, pairs, pairs.items.views().data(),
                          metadata, each, job);
    }
    /// The same for ids.
    template <class R = detail::IdLists, class H = detail::IdLists>
    Result<Done> add_batch_ids(const R &references, const H &hypotheses,
                               const std::vector<Metadata> &metadata = {},
                               std::vector<Counts> *each = nullptr, const Job *job = nullptr) {
        detail::PackedPairs<detail::Ids> pairs(references, hypotheses);
        if (!pairs.items.fit()) {
            return detail::wide_id();
        }
        return add_packed(werscore_evaluation_add_packed_ids, pairs, pairs.items.data(), metadata,
                          each, job);
    }

    /// Adds every row of a corpus that was read with the same config. Gives its summary as JSON,
    /// with notes on the fields that the analysis uses.
    Result<std::string> add_corpus(const Corpus &corpus, const Job *job = nullptr);

    /// Records rows that you left out, which the report then says.
    Result<Done> skip(std::uint64_t rows) {
        return detail::run(werscore_evaluation_skip, handle_.get(), rows);
    }

    /// Adds all that another evaluation holds. It must have the same signature and analysis.
    Result<Done> merge(const Evaluation &other) {
        return detail::run(werscore_evaluation_merge, handle_.get(), other.handle_.get());
    }

    /// The report on all that was added so far, as JSON.
    Result<std::string> report(const Job *job = nullptr) const {
        return detail::call<werscore_text *>(werscore_evaluation_report, handle_.get(),
                                             Context::get(job));
    }

    /// Each system against the first, as JSON. They must have the same signature and test set.
    static Result<std::string> compare(const std::vector<Evaluation> &systems,
                                       const Job *job = nullptr) {
        std::vector<const werscore_evaluation *> handles;
        handles.reserve(systems.size());
        for (const Evaluation &system : systems) {
            handles.push_back(system.handle_.get());
        }
        return detail::call<werscore_text *>(werscore_evaluation_compare, handles.data(),
                                             handles.size(), Context::get(job));
    }

  private:
    explicit Evaluation(werscore_evaluation *handle) : handle_(handle, werscore_evaluation_free) {}

    template <class Function, class Pairs, class Token>
    Result<Done> add_packed(Function function, const Pairs &pairs, const Token *tokens,
                            const std::vector<Metadata> &metadata, std::vector<Counts> *each,
                            const Job *job) {
        if (!pairs.paired) {
            return detail::unpaired();
        }
        if (!metadata.empty() && metadata.size() != pairs.size()) {
            return Error(Status::InvalidArgument,
                         "the references and the metadata differ in number");
        }
        std::vector<std::string> json(pairs.size());
        for (std::size_t row = 0; row < metadata.size(); row++) {
            json[row] = metadata[row].json();
        }
        if (each) {
            each->resize(pairs.size());
        }
        return detail::run(function, handle_.get(), tokens, pairs.items.size(),
                           pairs.offsets.data(), detail::Texts(json).data(), pairs.size(),
                           Context::get(job), each ? each->data() : nullptr);
    }

    std::shared_ptr<const werscore_evaluation> handle_;
};

/// A sentence that says how the report's rate rose above the baseline's, or empty text if it did
/// not. A baseline with another signature or test set gives Status::InvalidArgument.
inline Result<std::string> check_baseline(std::string_view report, std::string_view baseline) {
    return detail::call<werscore_text *>(werscore_check_baseline, detail::str(report),
                                         detail::str(baseline));
}

/// Gathers the timed results of a streaming recogniser. It is shared as an Evaluation is.
class Stream {
  public:
    static Result<Stream> create(const Context &context) {
        werscore_stream *handle = nullptr;
        auto made = detail::run(werscore_stream_new, context.get(), &handle);
        if (!made) {
            return made.error();
        }
        return Stream(handle);
    }

    /// `text` is the whole text so far, and `seconds` count from the start of the audio.
    Result<Done> push_partial(std::string_view id, std::string_view text, double seconds) {
        return push(id, text, seconds, false);
    }
    Result<Done> push_final(std::string_view id, std::string_view text, double seconds) {
        return push(id, text, seconds, true);
    }

    Result<Done> set_reference(std::string_view id, std::string_view text,
                               const StreamTimes &times = {}) {
        return detail::run(werscore_stream_set_reference, handle_.get(), detail::str(id),
                           detail::str(text), detail::str(times.json()));
    }

    /// The final error rate, the stability and the delays, as JSON.
    Result<std::string> report(const Job *job = nullptr) const {
        return detail::call<werscore_text *>(werscore_stream_report, handle_.get(),
                                             Context::get(job));
    }

  private:
    explicit Stream(werscore_stream *handle) : handle_(handle, werscore_stream_free) {}

    Result<Done> push(std::string_view id, std::string_view text, double seconds, bool is_final) {
        return detail::run(werscore_stream_push, handle_.get(), detail::str(id), detail::str(text),
                           seconds, is_final);
    }

    std::shared_ptr<const werscore_stream> handle_;
};

} // namespace werscore

#endif

// Evaluations and comparisons. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_EVALUATION_HPP
#define WERSCORE_EVALUATION_HPP

#include "werscore_context.hpp"
#include "werscore_metadata.hpp"

namespace werscore {

class Corpus;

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
        return open(werscore_evaluation_new, context.get(), detail::str(analysis));
    }
    /// Restores what save gave. A cut, altered or foreign state gives Status::InvalidState.
    static Result<Evaluation> load(std::string_view state, std::size_t threads = 0) {
        return open(werscore_evaluation_load, detail::str(state), threads);
    }

    /// Scores one utterance and adds it.
    Result<Counts> add(std::string_view reference, std::string_view hypothesis,
                       const Metadata &metadata = {}, const Job *job = nullptr) {
        if (!metadata.keywords.empty() || !metadata.segments.empty()) {
            return detail::call<werscore_counts>(werscore_evaluation_add, handle_.get(),
                                                 detail::str(reference), detail::str(hypothesis),
                                                 detail::str(metadata.json()), Context::get(job));
        }
        const detail::Labels labels(metadata);
        return detail::call<werscore_counts>(
            werscore_evaluation_add_fields, handle_.get(), detail::str(reference),
            detail::str(hypothesis), detail::str(labels.bytes), labels.offsets.data(),
            metadata.fields.size(), detail::or_null(metadata.audio_seconds),
            detail::or_null(metadata.processing_seconds), Context::get(job));
    }
    /// As add, and gives the alignment that was counted.
    Result<Alignment> add_aligned(std::string_view reference, std::string_view hypothesis,
                                  const Metadata &metadata = {}, const Job *job = nullptr) {
        return detail::call<werscore_alignment *>(werscore_evaluation_add_aligned, handle_.get(),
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

    /// The counts so far, without the work of a report.
    Result<Counts> totals() const {
        return detail::call<werscore_counts>(werscore_evaluation_totals, handle_.get());
    }

    /// Moves all that it holds into a new evaluation and starts afresh, in one step.
    Result<Evaluation> take() { return open(werscore_evaluation_take, handle_.get()); }

    /// All that it holds, with its config, as bytes that every language can load.
    Result<std::string> save() const {
        return detail::call<werscore_state *>(werscore_evaluation_save, handle_.get());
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

    /// Calls a C function that makes an evaluation.
    template <class Function, class... Arguments>
    static Result<Evaluation> open(Function function, Arguments... arguments) {
        werscore_evaluation *handle = nullptr;
        auto made = detail::run(function, arguments..., &handle);
        if (!made) {
            return made.error();
        }
        return Evaluation(handle);
    }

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

} // namespace werscore

#endif

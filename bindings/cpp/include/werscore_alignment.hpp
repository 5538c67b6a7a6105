// The alignment of one pair, and its JSON. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_ALIGNMENT_HPP
#define WERSCORE_ALIGNMENT_HPP

#include <werscore.h>

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "werscore_counts.hpp"
#include "werscore_json.hpp"
#include "werscore_result.hpp"

namespace werscore {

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

    /// The JSON that an alignment has in every language. Pass the texts that were aligned, or
    /// nothing for tokens and ids.
    Result<std::string> json(std::string_view reference_text = {},
                             std::string_view hypothesis_text = {}) const;
};

namespace detail {

template <>
inline constexpr std::array json_names<Op>{"hit", "substitution", "deletion", "insertion"};

/// The keys of a report's totals. An undefined rate is null.
inline Object totals_object(const Counts &counts) {
    Object object;
    object.set("utterances", counts.utterances)
        .set("wrong_utterances", counts.wrong_utterances)
        .set("reference_length", counts.reference_length())
        .set("hits", counts.hits)
        .set("substitutions", counts.substitutions)
        .set("deletions", counts.deletions)
        .set("insertions", counts.insertions)
        .set("errors", counts.errors());
    for (auto [key, metric] : {std::pair{"error_rate", Metric::ErrorRate},
                               {"wrr", Metric::Wrr},
                               {"ser", Metric::Ser},
                               {"mer", Metric::Mer},
                               {"wil", Metric::Wil},
                               {"wip", Metric::Wip}}) {
        double rate = counts.rate(metric);
        std::isnan(rate) ? object.set(key, nullptr) : object.set(key, rate);
    }
    return object;
}

inline Object span_object(Span span) {
    return Object().set("start", span.start).set("end", span.end);
}

} // namespace detail

inline Result<std::string> Alignment::json(std::string_view reference_text,
                                           std::string_view hypothesis_text) const {
    const bool of_texts = !reference.empty() || !hypothesis.empty();
    std::vector<detail::Object> steps;
    steps.reserve(edits.size());
    for (const Edit &edit : edits) {
        if (of_texts && (edit.reference.end > reference_text.size() ||
                         edit.hypothesis.end > hypothesis_text.size())) {
            return Error(Status::InvalidArgument, "pass the texts that were aligned");
        }
        steps.push_back(detail::Object()
                            .set("op", edit.op)
                            .set("reference", detail::span_object(edit.reference))
                            .set("hypothesis", detail::span_object(edit.hypothesis))
                            .set("reference_token", edit.reference_token.of(reference))
                            .set("hypothesis_token", edit.hypothesis_token.of(hypothesis)));
    }
    return detail::Object()
        .set("counts", detail::totals_object(counts))
        .set("edits", steps)
        .set("reference", reference)
        .set("hypothesis", hypothesis)
        .set("reference_text", reference_text)
        .set("hypothesis_text", hypothesis_text)
        .json();
}

} // namespace werscore

#endif

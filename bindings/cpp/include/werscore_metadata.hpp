// What is known of an utterance. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_METADATA_HPP
#define WERSCORE_METADATA_HPP

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "werscore_json.hpp"

namespace werscore {

/// Named lists of words and phrases.
using Keywords = std::map<std::string, std::vector<std::string>>;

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
    std::string lang{}; ///< A BCP 47 tag, which takes the place of the config's for this utterance.

    std::string json() const {
        return detail::Object()
            .set("id", id)
            .set("lang", lang.empty() ? std::nullopt : std::optional(lang))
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

namespace detail {

/// The id, the lang and the fields, as werscore_evaluation_add_fields takes them.
struct Labels {
    explicit Labels(const Metadata &metadata) {
        std::size_t size = metadata.id.size() + metadata.lang.size();
        for (const auto &[name, value] : metadata.fields) {
            size += name.size() + value.size();
        }
        bytes.reserve(size);
        offsets.reserve(2 * metadata.fields.size() + 3);
        offsets.push_back(0);
        append(metadata.id);
        append(metadata.lang);
        for (const auto &[name, value] : metadata.fields) {
            append(name);
            append(value);
        }
    }
    void append(const std::string &label) { offsets.push_back(bytes.append(label).size()); }

    std::string bytes;
    std::vector<std::uint64_t> offsets;
};

inline const double *or_null(const std::optional<double> &value) noexcept {
    return value ? &*value : nullptr;
}

} // namespace detail

} // namespace werscore

#endif

// What Context::score_meetings takes. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_MEETING_HPP
#define WERSCORE_MEETING_HPP

#include "werscore_json.hpp"

namespace werscore {

/// One turn of one speaker. The two sides need not use the same names for speakers.
struct Segment {
    std::string session_id, speaker, words;
    std::optional<double> start_time{}, end_time{}; ///< In seconds. Timed metrics need them.

    std::string json() const {
        return detail::Object()
            .set("session_id", session_id)
            .set("speaker", speaker)
            .set("words", words)
            .set("start_time", start_time)
            .set("end_time", end_time)
            .json();
    }
};

} // namespace werscore

#endif

// Streams. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_STREAM_HPP
#define WERSCORE_STREAM_HPP

#include "werscore_context.hpp"

namespace werscore {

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

/// Gathers the timed results of a streaming recogniser. It is shared as an Evaluation is.
class Stream {
  public:
    static Result<Stream> create(const Context &context) {
        return open(werscore_stream_new, context.get());
    }
    /// Restores what save gave. A cut, altered or foreign state gives Status::InvalidState.
    static Result<Stream> load(std::string_view state, std::size_t threads = 0) {
        return open(werscore_stream_load, detail::str(state), threads);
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

    /// Adds an utterance, as it stands, to the sums and frees its texts. No report changes, and a
    /// later call with that id gives Status::RepeatedId.
    Result<Done> finish(std::string_view id, const Job *job = nullptr) {
        return detail::run(werscore_stream_finish, handle_.get(), detail::str(id),
                           Context::get(job));
    }

    /// Adds all that another stream holds. It must have the same signature.
    Result<Done> merge(const Stream &other) {
        return detail::run(werscore_stream_merge, handle_.get(), other.handle_.get());
    }

    /// The counts so far, without the work of a report.
    Result<Counts> totals() const {
        return detail::call<werscore_counts>(werscore_stream_totals, handle_.get());
    }

    /// Moves all that it holds into a new stream and starts afresh, in one step.
    Result<Stream> take() { return open(werscore_stream_take, handle_.get()); }

    /// All that it holds, with its config, as bytes that every language can load.
    Result<std::string> save() const {
        return detail::call<werscore_state *>(werscore_stream_save, handle_.get());
    }

    /// The final error rate, the stability and the delays, as JSON.
    Result<std::string> report(const Job *job = nullptr) const {
        return detail::call<werscore_text *>(werscore_stream_report, handle_.get(),
                                             Context::get(job));
    }

  private:
    explicit Stream(werscore_stream *handle) : handle_(handle, werscore_stream_free) {}

    /// Calls a C function that makes a stream.
    template <class Function, class... Arguments>
    static Result<Stream> open(Function function, Arguments... arguments) {
        werscore_stream *handle = nullptr;
        auto made = detail::run(function, arguments..., &handle);
        if (!made) {
            return made.error();
        }
        return Stream(handle);
    }

    Result<Done> push(std::string_view id, std::string_view text, double seconds, bool is_final) {
        return detail::run(werscore_stream_push, handle_.get(), detail::str(id), detail::str(text),
                           seconds, is_final);
    }

    std::shared_ptr<const werscore_stream> handle_;
};

} // namespace werscore

#endif

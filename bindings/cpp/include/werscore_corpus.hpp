// Files and folders. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_CORPUS_HPP
#define WERSCORE_CORPUS_HPP

#include "werscore_evaluation.hpp"

namespace werscore {

/// Utterances that were read from files and paired. It is immutable, and shared as a Context is.
class Corpus {
  public:
    /// Reads what Context::score_files would.
    static Result<Corpus> read(const Context &context, const std::filesystem::path &reference,
                               const std::filesystem::path &hypothesis = {},
                               const ReadOptions &options = {}) {
        werscore_corpus *handle = nullptr;
        auto made = detail::run(
            werscore_corpus_read, context.get(), detail::str(detail::utf8(reference)),
            detail::str(detail::utf8(hypothesis)), detail::str(options.json()), &handle);
        if (!made) {
            return made.error();
        }
        return Corpus(handle);
    }

    std::size_t size() const noexcept { return werscore_corpus_length(handle_.get()); }

    /// The format, what was unpaired and the notes, as JSON.
    std::string summary() const { return detail::copy(werscore_corpus_summary(handle_.get())); }

    /// `count` rows from the index `start`, or as many as there are, as JSON.
    Result<std::string> rows(std::size_t start = 0, std::size_t count = SIZE_MAX) const {
        return detail::call<werscore_text *>(werscore_corpus_rows, handle_.get(), start, count);
    }

  private:
    friend class Evaluation;

    explicit Corpus(werscore_corpus *handle) : handle_(handle, werscore_corpus_free) {}

    std::shared_ptr<const werscore_corpus> handle_;
};

inline Result<std::string> Evaluation::add_corpus(const Corpus &corpus, const Job *job) {
    return detail::call<werscore_text *>(werscore_evaluation_add_corpus, handle_.get(),
                                         corpus.handle_.get(), Context::get(job));
}

} // namespace werscore

#endif

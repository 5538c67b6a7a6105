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

    /// The same for a table in memory that has both texts. Each column is its name, then its cells.
    static Result<Corpus> from_columns(const Context &context,
                                       const std::vector<std::vector<std::string_view>> &columns,
                                       const ReadOptions &options = {}) {
        const std::size_t height = columns.empty() ? 1 : columns[0].size();
        std::vector<werscore_str> cells;
        for (const auto &column : columns) {
            if (column.empty() || column.size() != height) {
                return Error(Status::InvalidArgument,
                             "each column takes a name, and as many cells as the others");
            }
            for (std::string_view cell : column) {
                cells.push_back(detail::str(cell));
            }
        }
        werscore_corpus *handle = nullptr;
        auto made = detail::run(werscore_corpus_from_cells, context.get(), cells.data(), nullptr,
                                columns.size(), height - 1, detail::str(options.json()), &handle);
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

    /// One side's text in the row at the index `row`. It lasts as long as the corpus.
    std::string_view text(std::size_t row, Side side) const noexcept {
        werscore_str own =
            werscore_corpus_text(handle_.get(), row, static_cast<std::uint32_t>(side));
        return {own.data, own.length};
    }

    /// The counts of each row.
    Result<std::vector<Counts>> score(const Job *job = nullptr) const {
        std::vector<Counts> each(size());
        auto total = detail::call<werscore_counts>(werscore_corpus_score, handle_.get(),
                                                   Context::get(job), each.data());
        if (!total) {
            return total.error();
        }
        return each;
    }

    /// The alignment of the row at the index `row`.
    Result<Alignment> align(std::size_t row, const Job *job = nullptr) const {
        return detail::call<werscore_alignment *>(werscore_corpus_align, handle_.get(), row,
                                                  Context::get(job));
    }

    /// How many errors each step of the normaliser forgave, as JSON.
    Result<std::string> explain(const Job *job = nullptr) const {
        return detail::call<werscore_text *>(werscore_corpus_explain, handle_.get(),
                                             Context::get(job));
    }

    /// One HTML page with charts and every alignment, from the JSON of a report or a comparison and
    /// the corpus that each system was scored on.
    static Result<std::string> page(std::string_view report, const std::vector<Corpus> &corpora,
                                    const RenderOptions &options = {}, const Job *job = nullptr) {
        std::vector<const werscore_corpus *> handles;
        handles.reserve(corpora.size());
        for (const Corpus &corpus : corpora) {
            handles.push_back(corpus.handle_.get());
        }
        return detail::call<werscore_text *>(werscore_render_page, detail::str(report),
                                             handles.data(), handles.size(),
                                             detail::str(options.json()), Context::get(job));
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

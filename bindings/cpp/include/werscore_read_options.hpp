// How files are read and paired. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_READ_OPTIONS_HPP
#define WERSCORE_READ_OPTIONS_HPP

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "werscore_json.hpp"

namespace werscore {

// ReadOptions lists the JSON names of each of these in the same order.
enum class Format {
    Kaldi,
    Lines,
    Document,
    Jsonl,
    Csv,
    Tsv,
    Trn,
    Stm,
    Ctm,
    Seglst,
    Json,
    Srt,
    Vtt,
    Console,
    Nlp,
    Recogs,
    Rttm,
    Parquet,
    Xlsx
};
/// What to do with an id that only one side has.
enum class Missing { Error, Empty, Skip };

namespace detail {

inline std::string utf8(const std::filesystem::path &path) {
    auto text = path.u8string(); // Its type differs between C++17 and C++20.
    return {text.begin(), text.end()};
}

} // namespace detail

/// The keys of werscore_score_files. What is not set is decided from the files.
class ReadOptions {
  public:
    ReadOptions &format(Format value) { return set_format("format", value); }
    ReadOptions &ref_format(Format value) { return set_format("ref_format", value); }
    ReadOptions &hyp_format(Format value) { return set_format("hyp_format", value); }
    ReadOptions &encoding(std::string_view value) { return set("encoding", value); }
    ReadOptions &ref_encoding(std::string_view value) { return set("ref_encoding", value); }
    ReadOptions &hyp_encoding(std::string_view value) { return set("hyp_encoding", value); }
    ReadOptions &rows_key(std::string_view value) { return set("rows_key", value); }
    ReadOptions &ref_column(std::string_view value) { return set("ref_column", value); }
    ReadOptions &hyp_column(std::string_view value) { return set("hyp_column", value); }
    ReadOptions &id_column(std::string_view value) { return set("id_column", value); }
    ReadOptions &duration_column(std::string_view value) { return set("duration_column", value); }
    ReadOptions &processing_column(std::string_view value) {
        return set("processing_column", value);
    }
    ReadOptions &id_pattern(std::string_view value) { return set("id_pattern", value); }
    ReadOptions &join_by(std::string_view value) { return set("join_by", value); }
    ReadOptions &missing(Missing value) {
        return set("missing", detail::Choice(value, {"error", "empty", "skip"}));
    }
    ReadOptions &also_ref(const std::vector<std::filesystem::path> &paths) {
        return set_paths("also_ref", paths);
    }
    ReadOptions &metadata(const std::vector<std::filesystem::path> &tables) {
        return set_paths("metadata", tables);
    }
    ReadOptions &utt2spk(const std::filesystem::path &path) {
        return set("utt2spk", detail::utf8(path));
    }
    ReadOptions &speaker_from_id(std::string_view separator = "") {
        return set("speaker_from_id", separator);
    }
    ReadOptions &utterance_keywords(const std::map<std::string, std::filesystem::path> &lists) {
        std::map<std::string, std::string> names;
        for (const auto &[list, path] : lists) {
            names[list] = detail::utf8(path);
        }
        return set("utterance_keywords", names);
    }
    ReadOptions &plain_braces(bool value) { return set("plain_braces", value); }

    std::string json() const { return values_.json(); }

  private:
    template <class T> ReadOptions &set(const char *key, const T &value) {
        values_.set(key, value);
        return *this;
    }
    ReadOptions &set_format(const char *key, Format value) {
        return set(key,
                   detail::Choice(value, {"kaldi", "lines", "document", "jsonl", "csv", "tsv",
                                          "trn", "stm", "ctm", "seglst", "json", "srt", "vtt",
                                          "console", "nlp", "recogs", "rttm", "parquet", "xlsx"}));
    }
    ReadOptions &set_paths(const char *key, const std::vector<std::filesystem::path> &paths) {
        std::vector<std::string> names;
        names.reserve(paths.size());
        for (const auto &path : paths) {
            names.push_back(detail::utf8(path));
        }
        return set(key, names);
    }

    detail::Object values_;
};

} // namespace werscore

#endif

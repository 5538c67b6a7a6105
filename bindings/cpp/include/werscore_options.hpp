// What Context::create takes. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_OPTIONS_HPP
#define WERSCORE_OPTIONS_HPP

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "werscore_json.hpp"
#include "werscore_ranges.hpp"

namespace werscore {

// Options lists the JSON names of each of these in the same order.
enum class Preset { Raw, Basic, Spoken, WhisperEn, WhisperBasic, OpenAsrEn };
enum class Unit { Word, Char, Grapheme, Mixed, Segment, Morpheme, Punctuation, Case };
enum class Convention { Standard, Kaldi, Sclite };
enum class Case { Keep, Fold };
enum class Punctuation { Keep, Remove, Split };
enum class Apostrophes { Keep, Unify, Remove, Split };
enum class Hyphens { Keep, Split, Join };
enum class Tags { Keep, Remove };
enum class Form { Keep, Nfc, Nfkc };
enum class Diacritics { Keep, Optional, Remove };
enum class Script { Keep, Unify };
enum class Wording { Keep, Unify };
enum class Numbers { Keep, Unify };

/// The keys of werscore_context_new. What is not set keeps the library's default.
class Options {
  public:
    Options &preset(Preset value) {
        return choose("preset", value,
                      {"raw", "basic", "spoken", "whisper-en", "whisper-basic", "open-asr-en"});
    }
    Options &unit(Unit value) {
        return choose(
            "unit", value,
            {"word", "char", "grapheme", "mixed", "segment", "morpheme", "punctuation", "case"});
    }
    Options &convention(Convention value) {
        return choose("convention", value, {"standard", "kaldi", "sclite"});
    }
    Options &count_spaces(bool value) { return set("count_spaces", value); }
    Options &ignore_ids(const std::vector<std::int32_t> &ids) { return set("ignore_ids", ids); }
    Options &lang(std::string_view tag) { return set("lang", tag); }

    Options &letter_case(Case value) { return choose("case", value, {"keep", "fold"}); }
    Options &punctuation(Punctuation value) {
        return choose("punctuation", value, {"keep", "remove", "split"});
    }
    Options &apostrophes(Apostrophes value) {
        return choose("apostrophes", value, {"keep", "unify", "remove", "split"});
    }
    Options &hyphens(Hyphens value) { return choose("hyphens", value, {"keep", "split", "join"}); }
    Options &tags(Tags value) { return choose("tags", value, {"keep", "remove"}); }
    Options &form(Form value) { return choose("form", value, {"keep", "nfc", "nfkc"}); }
    Options &diacritics(Diacritics value) {
        return choose("diacritics", value, {"keep", "optional", "remove"});
    }
    Options &script(Script value) { return choose("script", value, {"keep", "unify"}); }
    Options &wording(Wording value) { return choose("wording", value, {"keep", "unify"}); }
    Options &numbers(Numbers value) { return choose("numbers", value, {"keep", "unify"}); }

    Options &replace(const std::map<std::string, std::string> &phrases) {
        return set("replace", phrases);
    }
    Options &replace_characters(const std::map<std::string, std::string> &characters) {
        return set("replace_characters", characters);
    }
    Options &ignore_words(const std::vector<std::string> &words) {
        return set("ignore_words", words);
    }
    Options &fillers(const std::vector<std::string> &words) { return set("fillers", words); }
    Options &morpheme_marker(std::string_view marker) { return set("morpheme_marker", marker); }
    Options &punctuation_marks(std::string_view marks) { return set("punctuation_marks", marks); }

    Options &alternatives(bool value) { return set("alternatives", value); }
    Options &optional_words(bool value) { return set("optional_words", value); }
    Options &fragments(bool value) { return set("fragments", value); }
    Options &reference_separator(std::string_view text) { return set("reference_separator", text); }
    Options &compounds(bool value) { return set("compounds", value); }

    std::string json() const { return values_.json(); }

  private:
    template <class T> Options &set(const char *key, const T &value) {
        values_.set(key, value);
        return *this;
    }
    template <class Enum> Options &choose(const char *key, Enum value, detail::TextList names) {
        return set(key, detail::Choice(value, names));
    }

    detail::Object values_;
};

} // namespace werscore

#endif

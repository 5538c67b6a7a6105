// What a report holds. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_ANALYSIS_HPP
#define WERSCORE_ANALYSIS_HPP

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "werscore_json.hpp"
#include "werscore_ranges.hpp"

namespace werscore {

/// A ready-made list of words, in the context's language.
enum class WordClass { Numbers, Negations };

/// Named lists of words and phrases.
using Keywords = std::map<std::string, std::vector<std::string>>;

/// The keys of werscore_evaluation_new. What is not set keeps the library's default.
class Analysis {
  public:
    Analysis &slices(const std::vector<std::string> &fields) { return set("slices", fields); }
    Analysis &block(std::string_view field) { return set("block", field); }
    Analysis &draws(std::uint32_t count) { return set("draws", count); }
    Analysis &seed(std::uint64_t value) { return set("seed", value); }
    Analysis &confidence(double share) { return set("confidence", share); }
    Analysis &top(std::size_t length) { return set("top", length); }
    Analysis &long_run(std::size_t length) { return set("long_run", length); }
    Analysis &keywords(const Keywords &lists) { return set("keywords", lists); }
    Analysis &classes(const std::vector<WordClass> &lists) {
        std::vector<detail::Choice> names;
        names.reserve(lists.size());
        for (WordClass list : lists) {
            names.emplace_back(list, detail::TextList{"numbers", "negations"});
        }
        return set("classes", names);
    }
    Analysis &weights(const std::map<std::string, double> &words) { return set("weights", words); }
    Analysis &notes(const std::map<std::string, std::string> &texts) { return set("notes", texts); }

    std::string json() const { return values_.json(); }

  private:
    template <class T> Analysis &set(const char *key, const T &value) {
        values_.set(key, value);
        return *this;
    }

    detail::Object values_;
};

} // namespace werscore

#endif

// werscore for C++17. SPDX-License-Identifier: MIT OR Apache-2.0
//
//     auto context = werscore::Context::create().value();
//     double wer = context.score("Turn it on.", "turn it off").value().rate();
//
// werscore.h describes what each call computes, and its limits. Here, a call that can fail returns
// a Result, and every result owns its data: none points into a context or into the input.
// Reports are JSON; werscore_reports.hpp, which needs nlohmann/json, reads them into structs.

#ifndef WERSCORE_HPP
#define WERSCORE_HPP

#include <werscore.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "werscore_context.hpp"
#include "werscore_corpus.hpp"
#include "werscore_evaluation.hpp"
#include "werscore_lattice.hpp"
#include "werscore_stream.hpp"

namespace werscore {

/// The JSON of a report, a comparison, a leaderboard or an alignment, as people read it.
inline Result<std::string> render(std::string_view json, const RenderOptions &options = {}) {
    return detail::call<werscore_text *>(werscore_render, detail::str(json),
                                         detail::str(options.json()));
}

/// The version of the library in use.
inline std::string_view version() noexcept { return werscore_version(); }

/// The optional parts that the library in use was built with, such as "reports", sorted.
inline std::vector<std::string_view> features() {
    std::vector<std::string_view> names;
    for (std::string_view rest = werscore_features(); !rest.empty();) {
        names.push_back(rest.substr(0, rest.find(' ')));
        rest.remove_prefix(std::min(names.back().size() + 1, rest.size()));
    }
    return names;
}

} // namespace werscore

#endif

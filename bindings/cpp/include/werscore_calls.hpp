// Calls the C library, and copies what it gives. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_CALLS_HPP
#define WERSCORE_CALLS_HPP

#include <werscore.h>

#include <cstddef>
#include <memory>
#include <string>

#include "werscore_alignment.hpp"
#include "werscore_counts.hpp"
#include "werscore_result.hpp"

namespace werscore::detail {

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;

inline std::string copy(werscore_str text) { return {text.data, text.length}; }

inline Error wide_id() { return {Status::InvalidArgument, "an id does not fit in int32_t"}; }
inline Error unpaired() {
    return {Status::InvalidArgument, "the references and the hypotheses differ in number"};
}
inline Error even_offsets() {
    return {Status::InvalidArgument, "there must be two offsets for each pair, and one more"};
}

inline Error take(werscore_status status, werscore_error *handle) {
    Owned<werscore_error> owner(handle, werscore_error_free);
    return {static_cast<Status>(status), copy(werscore_error_message(handle)),
            werscore_error_item(handle), static_cast<Side>(werscore_error_side(handle)),
            werscore_error_offset(handle)};
}

inline Alignment take(werscore_alignment *handle) {
    Owned<werscore_alignment> owner(handle, werscore_alignment_free);
    Alignment alignment{{},
                        werscore_alignment_counts(handle),
                        copy(werscore_alignment_reference(handle)),
                        copy(werscore_alignment_hypothesis(handle))};
    std::size_t count = 0;
    const werscore_edit *edit = werscore_alignment_edits(handle, &count);
    alignment.edits.reserve(count);
    for (; count > 0; --count, ++edit) {
        alignment.edits.push_back({static_cast<Op>(edit->op), Span{edit->reference},
                                   Span{edit->hypothesis}, Span{edit->reference_token},
                                   Span{edit->hypothesis_token}});
    }
    return alignment;
}

inline std::string take(werscore_text *handle) {
    Owned<werscore_text> owner(handle, werscore_text_free);
    return copy(werscore_text_view(handle));
}

inline std::string take(werscore_state *handle) {
    Owned<werscore_state> owner(handle, werscore_state_free);
    return copy(werscore_state_bytes(handle));
}

inline Counts take(const werscore_counts &counts) noexcept { return counts; }
inline std::size_t take(std::size_t index) noexcept { return index; }

/// Calls a C function whose last arguments are an `Out *` and the error.
template <class Out, class Function, class... Arguments>
inline auto call(Function function, Arguments... arguments) -> Result<decltype(take(Out{}))> {
    Out out;
    werscore_error *error;
    if (werscore_status status = function(arguments..., &out, &error)) {
        return take(status, error);
    }
    return take(out);
}

/// Calls a C function whose last argument is the error.
template <class Function, class... Arguments>
Result<Done> run(Function function, Arguments... arguments) {
    werscore_error *error;
    if (werscore_status status = function(arguments..., &error)) {
        return take(status, error);
    }
    return Done{};
}

} // namespace werscore::detail

#endif

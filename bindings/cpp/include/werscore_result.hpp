// Errors and results. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_RESULT_HPP
#define WERSCORE_RESULT_HPP

#include <werscore.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <utility>
#include <variant>

namespace werscore {

/// Why a call failed. Later versions may add values.
enum class Status : std::uint32_t {
    InvalidArgument = WERSCORE_STATUS_INVALID_ARGUMENT,
    InvalidUtf8 = WERSCORE_STATUS_INVALID_UTF8,
    InvalidConfig = WERSCORE_STATUS_INVALID_CONFIG,
    LimitExceeded = WERSCORE_STATUS_LIMIT_EXCEEDED,
    OutOfMemory = WERSCORE_STATUS_OUT_OF_MEMORY,
    Cancelled = WERSCORE_STATUS_CANCELLED,
    Internal = WERSCORE_STATUS_INTERNAL,
    InvalidMarkup = WERSCORE_STATUS_INVALID_MARKUP,
    InvalidFile = WERSCORE_STATUS_INVALID_FILE,
    InvalidState = WERSCORE_STATUS_INVALID_STATE,
    RepeatedId = WERSCORE_STATUS_REPEATED_ID,
};

/// The side of a pair that an error is on.
enum class Side : std::uint32_t {
    None = WERSCORE_SIDE_NONE,
    Reference = WERSCORE_SIDE_REFERENCE,
    Hypothesis = WERSCORE_SIDE_HYPOTHESIS,
};

struct Error : std::exception {
    Error(Status cause, std::string text, std::int64_t at_item = -1, Side on_side = Side::None,
          std::int64_t at_byte = -1)
        : status(cause), message(std::move(text)), item(at_item), side(on_side), offset(at_byte) {}
    const char *what() const noexcept override { return message.c_str(); }

    Status status;
    std::string message;
    std::int64_t item;   ///< The index of the pair, hypothesis or token at fault, or -1.
    Side side;           ///< The side at fault.
    std::int64_t offset; ///< The offset of the byte at fault in its own text, or -1.
};

/// A value or an Error, in the manner of std::expected.
template <class T> class [[nodiscard]] Result {
  public:
    Result(T outcome) : state_(std::move(outcome)) {}
    Result(Error failure) : state_(std::move(failure)) {}

    explicit operator bool() const noexcept { return state_.index() == 0; }
    /// Only for a result that is false.
    const Error &error() const { return std::get<Error>(state_); }

    /// On a failure, throws the Error; with exceptions off, prints it and aborts.
    const T &value() const & { return require(), *std::get_if<T>(&state_); }
    T value() && { return require(), std::move(*std::get_if<T>(&state_)); }
    const T *operator->() const & { return &value(); }
    /// It would dangle in `for (auto edit : context.align(a, b)->edits)`. Use value().
    const T *operator->() && = delete;

  private:
    void require() const {
        if (!*this) {
#ifdef __cpp_exceptions
            throw Error(error());
#else
            std::fprintf(stderr, "werscore: %s\n", error().what());
            std::abort();
#endif
        }
    }

    std::variant<T, Error> state_;
};

/// The value of a call that has nothing to give but success.
struct Done {};

} // namespace werscore

#endif

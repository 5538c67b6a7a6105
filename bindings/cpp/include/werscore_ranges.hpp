// Lends ranges of strings and integers to C. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_RANGES_HPP
#define WERSCORE_RANGES_HPP

#include <werscore.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace werscore::detail {

using TextList = std::initializer_list<std::string_view>;
using IdList = std::initializer_list<std::int32_t>;
using TextLists = std::initializer_list<TextList>;
using IdLists = std::initializer_list<IdList>;

template <class Range> using Iterator = decltype(std::begin(std::declval<const Range &>()));
template <class Range> using Item = decltype(*std::declval<Iterator<Range>>());

template <class Range, class = void> inline constexpr bool is_id_array = false;
template <class Range>
inline constexpr bool is_id_array<Range,
                                  std::void_t<decltype(std::data(std::declval<const Range &>()))>> =
    std::is_convertible_v<decltype(std::data(std::declval<const Range &>())), const std::int32_t *>;

// Whether a range's strings stay in place while its iterator moves on.
template <class Range, class = void> inline constexpr bool is_stable = false;
template <class Range>
inline constexpr bool
    is_stable<Range, std::enable_if_t<std::is_base_of_v<
                         std::forward_iterator_tag,
                         typename std::iterator_traits<Iterator<Range>>::iterator_category>>> =
        std::is_lvalue_reference_v<Item<Range>>;

inline werscore_str str(std::string_view text) noexcept { return {text.data(), text.size()}; }

/// Views of the strings of a range. Only strings that the range makes on the fly are copied.
class Texts {
  public:
    template <class Range> explicit Texts(const Range &range) {
        static_assert(std::is_convertible_v<Item<Range>, std::string_view>,
                      "expected a range of strings");
        if constexpr (is_stable<Range>) {
            borrow(range);
        } else {
            for (auto &&text : range) {
                copies_.emplace_back(std::string_view(text));
            }
            borrow(copies_);
        }
    }
    const werscore_str *data() const noexcept { return views_.get(); }
    std::size_t size() const noexcept { return size_; }

  private:
    template <class Range> void borrow(const Range &range) {
        size_ = static_cast<std::size_t>(std::distance(std::begin(range), std::end(range)));
        views_.reset(new werscore_str[size_]); // A vector would first fill them with zeros.
        werscore_str *next = views_.get();
        for (std::string_view text : range) {
            *next++ = str(text);
        }
    }

    std::vector<std::string> copies_;
    std::unique_ptr<werscore_str[]> views_;
    std::size_t size_ = 0;
};

/// Ids as an array of int32_t. One that already is such an array is borrowed.
class Ids {
  public:
    Ids() = default;
    template <class Range> explicit Ids(const Range &range) {
        if constexpr (is_id_array<Range>) {
            borrowed_ = std::data(range);
            size_ = std::size(range);
        } else {
            append(range);
        }
    }

    template <class Range> void append(const Range &range) {
        using Id = std::decay_t<Item<Range>>;
        static_assert(std::is_integral_v<Id> && !std::is_same_v<Id, char>,
                      "expected a range of integers");
        for (Id id : range) {
            auto narrow = static_cast<std::int32_t>(id);
            fit_ &= static_cast<Id>(narrow) == id && (std::is_signed_v<Id> || narrow >= 0);
            copies_.push_back(narrow);
        }
        size_ = copies_.size();
    }

    const std::int32_t *data() const noexcept { return borrowed_ ? borrowed_ : copies_.data(); }
    std::size_t size() const noexcept { return size_; }
    /// Cutting a wider id down could make two different words equal.
    bool fit() const noexcept { return fit_; }

  private:
    const std::int32_t *borrowed_ = nullptr;
    std::vector<std::int32_t> copies_;
    std::size_t size_ = 0;
    bool fit_ = true;
};

/// Tokens end to end. They are copied, since a range may make its lists on the fly.
class TokenCopies {
  public:
    template <class Range> void append(const Range &range) {
        for (auto &&token : range) {
            tokens_.emplace_back(std::string_view(token));
        }
    }
    std::size_t size() const noexcept { return tokens_.size(); }
    Texts views() const { return Texts(tokens_); }

  private:
    std::vector<std::string> tokens_;
};

/// The Ids or TokenCopies of reference 0, hypothesis 0, reference 1 and so on, cut by offsets.
template <class Items> struct PackedPairs {
    template <class R, class H> PackedPairs(const R &references, const H &hypotheses) {
        auto left = std::begin(references);
        auto right = std::begin(hypotheses);
        for (; left != std::end(references) && right != std::end(hypotheses); ++left, ++right) {
            items.append(*left);
            offsets.push_back(items.size());
            items.append(*right);
            offsets.push_back(items.size());
        }
        paired = !(left != std::end(references) || right != std::end(hypotheses));
    }
    std::size_t size() const noexcept { return offsets.size() / 2; }

    Items items;
    std::vector<std::uint64_t> offsets{0};
    bool paired; ///< Whether the two sides are as many.
};

} // namespace werscore::detail

#endif

// Writes JSON. A part of werscore.hpp: include that.
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef WERSCORE_JSON_HPP
#define WERSCORE_JSON_HPP

#include <array>
#include <charconv>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace werscore::detail {

/// The name of each value of an enum, in order. Each enum that goes as JSON specialises it.
template <class Enum> inline constexpr std::array json_names{""};

inline std::string utf8(const std::filesystem::path &path) {
    auto text = path.u8string(); // Its type differs between C++17 and C++20.
    return {text.begin(), text.end()};
}

template <class T> inline constexpr bool is_map = false;
template <class Value> inline constexpr bool is_map<std::map<std::string, Value>> = true;

template <class T, class = void> inline constexpr bool has_json = false;
template <class T> inline constexpr bool has_json<T, std::void_t<decltype(&T::json)>> = true;

/// The JSON of null, a bool, a number, a string, a path, an enum, what has a json(), or a vector or
/// map of these.
template <class T> std::string json(const T &value) {
    std::string out;
    if constexpr (std::is_null_pointer_v<T>) {
        return "null";
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else if constexpr (std::is_floating_point_v<T>) {
        char digits[32]; // Unlike printf, to_chars ignores the locale.
        return {digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr};
    } else if constexpr (std::is_enum_v<T>) {
        // A value outside the enum goes as a number, which the library refuses.
        auto index = static_cast<std::size_t>(value);
        return index < json_names<T>.size() ? json(json_names<T>[index]) : json(index);
    } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
        return json(utf8(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        for (char byte : std::string_view(value)) {
            if (byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ') {
                out += {'\\', 'u', '0', '0', "012345"[byte / 16], "0123456789abcdef"[byte % 16]};
            } else {
                out += byte;
            }
        }
        return '"' + out + '"';
    } else if constexpr (has_json<T>) {
        return value.json();
    } else if constexpr (is_map<T>) {
        for (const auto &[key, item] : value) {
            out += (out.empty() ? "" : ",") + json(key) + ':' + json(item);
        }
        return '{' + out + '}';
    } else {
        for (const auto &item : value) {
            out += (out.empty() ? "" : ",") + json(item);
        }
        return '[' + out + ']';
    }
}

/// The keys that were set.
class Object {
  public:
    template <class T> Object &set(const char *key, const T &value) {
        values_[key] = detail::json(value);
        return *this;
    }
    template <class T> Object &set(const char *key, const std::optional<T> &value) {
        return value ? set(key, *value) : *this;
    }

    std::string json() const {
        std::string out;
        for (const auto &[key, value] : values_) {
            out += (out.empty() ? "" : ",") + detail::json(key) + ':' + value;
        }
        return '{' + out + '}';
    }

  private:
    std::map<std::string, std::string> values_;
};

} // namespace werscore::detail

#endif

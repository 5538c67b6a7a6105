// Reports as structs. Unlike werscore.hpp, this needs nlohmann/json 3.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
//     auto report = werscore::reports::parse<werscore::reports::Report>(evaluation.report());

#ifndef WERSCORE_REPORTS_HPP
#define WERSCORE_REPORTS_HPP

#include <algorithm>
#include <nlohmann/json.hpp>

#include "werscore.hpp"
#include "werscore_report_types.hpp"

namespace werscore {
namespace detail {

template <class T> inline constexpr bool is_optional = false;
template <class T> inline constexpr bool is_optional<std::optional<T>> = true;
template <class T> inline constexpr bool is_vector = false;
template <class T> inline constexpr bool is_vector<std::vector<T>> = true;

/// Fills structs from JSON. It checks each type itself, since nlohmann/json would throw or abort.
class ReportReader {
  public:
    template <class T> bool read(const nlohmann::json &value, T &out) {
        if constexpr (is_optional<T>) {
            return value.is_null() || read(value, out.emplace());
        } else if constexpr (std::is_same_v<T, bool>) {
            return value.is_boolean() && copy(value, out);
        } else if constexpr (std::is_unsigned_v<T>) {
            return value.is_number_unsigned() && copy(value, out) && value == out;
        } else if constexpr (std::is_integral_v<T>) {
            return value.is_number_integer() && copy(value, out) && value == out;
        } else if constexpr (std::is_floating_point_v<T>) {
            return value.is_number() && copy(value, out);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return value.is_string() && copy(value, out);
        } else if constexpr (std::is_enum_v<T>) {
            return value.is_string() && read_enum(value.get_ref<const std::string &>(), out);
        } else if constexpr (is_vector<T>) {
            return value.is_array() && read_list(value, out);
        } else if constexpr (is_map<T>) {
            return value.is_object() && read_map(value, out);
        } else {
            return value.is_object() && read_struct(value, out);
        }
    }

    /// After a failure, the place at fault, such as "/slices/room/0/rate".
    const std::string &place() const noexcept { return place_; }

  private:
    template <class T> static bool copy(const nlohmann::json &value, T &out) {
        out = value.get<T>();
        return true;
    }

    template <class Enum> static bool read_enum(const std::string &name, Enum &out) {
        const auto &names = json_names<Enum>;
        auto found = std::find(names.begin(), names.end(), name);
        out = static_cast<Enum>(found - names.begin());
        return found != names.end();
    }

    template <class List> bool read_list(const nlohmann::json &value, List &out) {
        for (const auto &item : value) {
            if (!read(item, out.emplace_back())) {
                return fail_in(std::to_string(out.size() - 1));
            }
        }
        return true;
    }

    template <class Map> bool read_map(const nlohmann::json &value, Map &out) {
        for (auto item = value.begin(); item != value.end(); ++item) {
            if (!read(item.value(), out[item.key()])) {
                return fail_in(item.key());
            }
        }
        return true;
    }

    template <class Struct> bool read_struct(const nlohmann::json &value, Struct &out) {
        bool ok = true;
        out.visit([&](const char *key, auto &member) { ok = ok && read_key(value, key, member); });
        return ok;
    }

    template <class T> bool read_key(const nlohmann::json &object, const char *key, T &out) {
        constexpr bool may_be_absent = is_optional<T> || is_vector<T> || is_map<T>;
        auto found = object.find(key);
        return (found == object.end() ? may_be_absent : read(*found, out)) || fail_in(key);
    }

    bool fail_in(const std::string &key) {
        place_ = '/' + key + place_;
        return false;
    }

    std::string place_;
};

} // namespace detail

namespace reports {

/// Reads JSON as a Report, Comparison, Leaderboard, FileReport, StreamReport, MeetingReport or
/// CorpusSummary.
/// Unknown keys are ignored. A missing or wrong value gives Status::InvalidArgument.
template <class T> Result<T> parse(std::string_view json) {
    const auto value = nlohmann::json::parse(json.begin(), json.end(), nullptr, false);
    if (!value.is_object()) {
        return Error(Status::InvalidArgument, "the report is not a JSON object");
    }
    T report;
    detail::ReportReader reader;
    if (!reader.read(value, report)) {
        return Error(Status::InvalidArgument,
                     "the report has a missing or wrong value at " + detail::json(reader.place()));
    }
    return report;
}

/// The same for what a call gave. Its error is passed on.
template <class T, class Text> Result<T> parse(const Result<Text> &json) {
    return json ? parse<T>(std::string_view(json.value())) : json.error();
}

} // namespace reports
} // namespace werscore

#endif

// Typed reports and the JSON of an alignment: the tests that need nlohmann/json.
// Usage: test_reports DATA_FOLDER

#include "check.hpp"

#include <werscore_reports.hpp>

using namespace werscore;
using nlohmann::json;

namespace {

// docs/languages/cpp.md shows the middle of this.
void an_evaluation_is_typed(const Context &context) {
    auto evaluation =
        Evaluation::create(context, Analysis().slices({"room"}).seed(UINT64_MAX)).value();
    CHECK(evaluation.add("turn it on now", "turn it off now", {"a", {{"room", "hall"}}}));
    CHECK(evaluation.add("", "yes", {"b"}));

    using werscore::reports::Report;
    Report report = werscore::reports::parse<Report>(evaluation.report()).value();
    std::uint64_t errors = report.totals.errors;
    std::optional<double> rate = report.rate;

    CHECK(errors == 2 && rate == 0.5 && report.kind == reports::ReportKind::Evaluation);
    CHECK(report.config.preset == Preset::Basic && report.analysis.seed == UINT64_MAX);
    CHECK(report.slices.at("room").size() == 2);
    for (const reports::Slice &slice : report.slices.at("room")) {
        CHECK(slice.value ? slice.value == "hall" && slice.rate == 0.25 : !slice.rate);
    }
    auto same = reports::parse<reports::Comparison>(Evaluation::compare({evaluation, evaluation}));
    CHECK(same->systems.size() == 2 && same->differences.at(0).overall.difference == 0.0);
}

void the_other_kinds_are_typed(const Context &context) {
    Stream stream = Stream::create(context).value();
    CHECK(stream.set_reference("a", "play jazz") && stream.push_final("a", "play chess", 1.5));
    auto timed = reports::parse<reports::StreamReport>(stream.report()).value();
    CHECK(timed.rate == 0.5 && timed.delays.final_result && timed.delays.final_result->max == 1.5);

    auto text = context.score_meetings({{"s", "ann", "good morning"}}, {{"s", "1", "good"}});
    auto meeting = reports::parse<reports::MeetingReport>(text).value();
    CHECK(meeting.totals.deletions == 1 && meeting.sessions.at(0).pairs.at(0).hypothesis == "1");
    CHECK(fails(reports::parse<reports::Report>(text), Status::InvalidArgument));
    CHECK(fails(reports::parse<reports::FileReport>(context.score_files("absent")),
                Status::InvalidFile));
}

void a_stored_report_opens(const std::string &data) {
    json stored = json::parse(read_file(data + "/report-schema-1.json"));
    stored["from_the_future"] = stored["totals"]["from_the_future"] = json::array({1});
    auto report = reports::parse<reports::FileReport>(stored.dump()).value();
    CHECK(report.totals.errors == 4 && report.totals.reference_length == 31);
    CHECK(!report.kind && report.languages.empty() && !report.timing);
    CHECK(report.errors && report.errors->substitutions.at(0).hypothesis == "prove");

    for (const char *wrong : {"-1", "\"1\"", "0.5", "null"}) {
        stored["slices"]["length"][1]["counts"]["hits"] = json::parse(wrong);
        auto refused = reports::parse<reports::FileReport>(stored.dump());
        CHECK(fails(refused, Status::InvalidArgument));
        CHECK(holds(refused.error().message, "/slices/length/1/counts/hits"));
    }
    CHECK(fails(reports::parse<reports::Report>("{"), Status::InvalidArgument));
}

void an_alignment_has_the_common_json(const Context &context, const std::string &data) {
    const json expected = json::parse(read_file(data + "/alignment.json"));
    const std::string reference = expected["reference_text"],
                      hypothesis = expected["hypothesis_text"];
    const Alignment alignment = context.align(reference, hypothesis).value();
    CHECK(json::parse(alignment.json(reference, hypothesis).value()) == expected);
    CHECK(fails(alignment.json(), Status::InvalidArgument));

    json of_ids = json::parse(context.align_ids({}, {7}).value().json().value());
    CHECK(of_ids["counts"]["error_rate"].is_null() && of_ids["edits"][0]["hypothesis"]["end"] == 1);
}

} // namespace

int main(int argc, char **argv) {
    CHECK(argc == 2);
    const Context context = Context::create().value();
    an_evaluation_is_typed(context);
    the_other_kinds_are_typed(context);
    a_stored_report_opens(argv[1]);
    an_alignment_has_the_common_json(context, argv[1]);
    std::puts("passed");
}

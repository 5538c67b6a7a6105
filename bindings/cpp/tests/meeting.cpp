// The metrics of meetings.

#include "check.hpp"

using namespace werscore;

namespace {

bool holds(const Result<std::string> &report, const char *part) {
    return report.value().find(part) != std::string::npos;
}

} // namespace

void test_meeting() {
    Context context = Context::create().value();
    std::vector<Segment> reference{{"m", "ann", "Good \"morning\".", 0, 2},
                                   {"m", "bob", "Hello!", 2, 3}};
    std::vector<Segment> hypothesis{{"m", "0", "hello", 6, 7}, {"m", "1", "good evening", 0, 2}};

    auto report = context.score_meetings(reference, hypothesis);
    CHECK(holds(report, R"("hits":2,"substitutions":1,"deletions":0,"insertions":0,)"));
    CHECK(holds(report, R"("reference":"ann","hypothesis":"1")"));

    // "hello" comes 3.5 seconds after the end of "Hello!".
    auto timed = MeetingOptions().metric(MeetingMetric::Tcp).collar(1);
    CHECK(holds(context.score_meetings(reference, hypothesis, timed),
                R"("hits":1,"substitutions":1,"deletions":1,"insertions":1,)"));
    CHECK(fails(context.score_meetings(reference, {{"m", "0", "hello"}}, timed),
                Status::InvalidArgument));

    // One stream has both speakers' words, and the other only an insertion.
    std::vector<Segment> streams{{"m", "x", "good morning hello", 0, 3}, {"m", "y", "bye", 9, 10}};
    for (auto metric : {MeetingMetric::Orc, MeetingMetric::Tcorc}) {
        report = context.score_meetings(reference, streams,
                                        MeetingOptions().metric(metric).alignments(true));
        CHECK(holds(report, R"("hits":3,"substitutions":0,"deletions":0,"insertions":1,)"));
        CHECK(holds(report, R"("assignment":["x","x"])"));
        CHECK(holds(report, R"("reference":"","hypothesis":"bye")"));
    }

    CHECK(fails(context.score_meetings(reference, {}), Status::InvalidArgument));
    auto lenient = MeetingOptions().missing(MissingSessions::Empty);
    CHECK(holds(context.score_meetings(reference, {}, lenient), R"("missed":2)"));

    Job job;
    job.cancel();
    CHECK(fails(context.score_meetings(reference, hypothesis, {}, &job), Status::Cancelled));
}

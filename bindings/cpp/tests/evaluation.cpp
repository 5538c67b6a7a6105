// Evaluations, comparisons and streams.

#include "check.hpp"

#include <thread>

using namespace werscore;

namespace {

// The context ends first, so that every test also shows that the evaluation keeps it.
Evaluation evaluate(const Analysis &analysis = {}) {
    return Evaluation::create(Context::create(Options().lang("en")).value(), analysis).value();
}

void every_option_reaches_the_report() {
    Analysis analysis;
    analysis.slices({"speaker"}).block("utterance").draws(100).seed(7).confidence(0.9).top(3);
    analysis.long_run(4).keywords({{"drugs", {"pills"}}}).weights({{"take", 2.5}});
    analysis.classes({WordClass::Numbers, WordClass::Negations}).notes({{"set", "v\"1"}});
    auto report = evaluate(analysis).report();
    CHECK(holds(report, R"({"slices":["speaker"],"block":"utterance","draws":100,"seed":7,)"
                        R"("confidence":0.9,"top":3,"long_run":4,"keywords":{"drugs":["pills"]},)"
                        R"("classes":["numbers","negations"],"weights":{"take":2.5},)"));
    CHECK(holds(report, R"("notes":{"set":"v\"1"}})"));
}

// The setters are generated, so one of each shape stands for the rest.
void setters_give_their_keys() {
    Options options;
    options.preset(Preset::OpenAsrEn).letter_case(Case::Fold).script(Script::Unify);
    options.wording(Wording::Keep).count_spaces(false).lang("en").ignore_ids({-1, 2});
    options.replace({{"gonna", "going to"}}).fillers({});
    CHECK(options.json() ==
          R"({"case":"fold","count_spaces":false,"fillers":[],"ignore_ids":[-1,2],)"
          R"("lang":"en","preset":"open-asr-en","replace":{"gonna":"going to"},)"
          R"("script":"unify","wording":"keep"})");
    CHECK(Analysis().seed(UINT64_MAX).json() == R"({"seed":18446744073709551615})");
    const std::filesystem::path path = "a.txt";
    CHECK(ReadOptions().utt2spk(path).also_ref({path}).speaker_from_id().json() ==
          R"({"also_ref":["a.txt"],"speaker_from_id":"","utt2spk":"a.txt"})");
}

// One substitution and one insertion in 4 words, against the insertion alone.
void rows_are_added_merged_and_compared() {
    Analysis analysis = Analysis().slices({"speaker"});
    Metadata ann{"a", {{"speaker", "ann"}}, {{"dose", {"ten"}}}, 2.0, 0.5}, bob{"b"};
    Evaluation before = evaluate(analysis), after = evaluate(analysis), both = evaluate(analysis);
    std::vector<Counts> each;
    CHECK(before.add_batch({{"Take ten pills.", "take two pills", ann}, {"stop", "stop now", bob}},
                           &each));
    CHECK(each == std::vector{counts(2, 1, 0, 0), counts(1, 0, 0, 1)});
    CHECK(after.add("Take ten pills.", "take ten pills", ann) && both.add("stop", "stop now", bob));
    CHECK(after.merge(both) && before.skip(3));

    auto report = before.report();
    CHECK(holds(report, R"("metric":"WER","rate":0.5,)"));
    CHECK(holds(report, R"("scored":2,"skipped":3,)"));
    CHECK(holds(report, R"("ann","counts":{"utterances":1,"reference_length":3,"hits":2,)"));
    CHECK(holds(report, R"("dose":{"biased":{"reference_length":1,"substitutions":1,)"));
    CHECK(holds(report, R"("real_time_factor":0.25)"));
    CHECK(holds(Evaluation::compare({before, after}), R"("overall":{"difference":-0.25,)"));
    CHECK(fails(Evaluation::compare({before, both}), Status::InvalidArgument));
}

void errors_go_to_their_reference_segments() {
    Evaluation evaluation = evaluate(Analysis().slices({"speaker"}));
    Metadata call;
    call.segments = {{9, {{"speaker", "ann"}}}, {13, {{"speaker", "bob"}}}};
    CHECK(evaluation.add("shop open yes", "shop shut yes", call));
    auto report = evaluation.report();
    CHECK(holds(report, R"("ann","counts":{"utterances":1,"reference_length":2,"hits":1,)"));
    CHECK(holds(report, R"("bob","counts":{"utterances":1,"reference_length":1,"hits":1,)"));
}

void a_failed_call_adds_nothing() {
    Evaluation evaluation = evaluate();
    auto added = evaluation.add_batch({{"a", "a"}, {"b", "\xff"}});
    CHECK(fails(added, Status::InvalidUtf8) && added.error().item == 1);
    Job job;
    job.cancel();
    CHECK(fails(evaluation.add_batch({{"a", "a"}}, nullptr, &job), Status::Cancelled));
    CHECK(fails(evaluation.merge(evaluation), Status::InvalidArgument));
    CHECK(holds(evaluation.report(), R"("scored":0,)"));
    CHECK(fails(Evaluation::create(Context::create().value(), Analysis().confidence(95)),
                Status::InvalidConfig));
}

void a_stream_gives_stability_and_delays() {
    Stream stream = Stream::create(Context::create().value()).value();
    CHECK(stream.set_reference("a", "Play some jazz.", {{0.25, 0.75, 1.25}, 2.0, 0.5}));
    CHECK(stream.push_partial("a", "play sum", 1));
    CHECK(stream.push_final("a", "play some jazz now", 2.5));
    CHECK(fails(stream.push_partial("a", "play", 3), Status::InvalidArgument));
    auto report = stream.report();
    CHECK(holds(report, R"("withdrawn_words":1,"final_words":4,)"));
    // The three words stood 1 - 0.25, 2.5 - 0.75 and 2.5 - 1.25 seconds after their ends.
    CHECK(holds(report, R"("word":{"count":3,"mean":1.25,"p50":1.25,"p90":1.75,)"));
    CHECK(holds(report, R"("real_time_factor":0.25)"));
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
void copies_share_and_the_moved_give_errors() {
    Evaluation owner = evaluate(Analysis().draws(0));
    std::vector<std::thread> callers(8);
    for (auto &caller : callers) {
        caller = std::thread([copy = owner]() mutable {
            for (int call = 0; call < 100; call++) {
                CHECK(copy.add("a b", "a x"));
            }
        });
    }
    Evaluation heir = std::move(owner);
    for (auto &caller : callers) {
        caller.join();
    }
    CHECK(holds(heir.report(), R"("hits":800,"substitutions":800,)"));
    CHECK(fails(owner.add("a", "a"), Status::InvalidArgument));
    CHECK(fails(heir.merge(owner), Status::InvalidArgument));
    CHECK(fails(Evaluation::compare({heir, owner}), Status::InvalidArgument));

    Stream stream = Stream::create(Context::create().value()).value();
    CHECK(Stream(std::move(stream)).report());
    CHECK(fails(stream.report(), Status::InvalidArgument));
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

} // namespace

void test_evaluation() {
    every_option_reaches_the_report();
    setters_give_their_keys();
    rows_are_added_merged_and_compared();
    errors_go_to_their_reference_segments();
    a_failed_call_adds_nothing();
    a_stream_gives_stability_and_delays();
    copies_share_and_the_moved_give_errors();
}

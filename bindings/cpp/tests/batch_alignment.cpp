// The runs of a batch, and evaluations of tokens and ids.

#include "check.hpp"

using namespace werscore;

namespace {

void check_runs(const BatchAlignment &batch) {
    CHECK(batch.row_splits == std::vector<std::uint64_t>{0, 3, 4});
    CHECK(batch.runs[1].op == Op::Substitution && batch.runs[1].hypothesis.start == 1);
    CHECK(batch.runs[3].op == Op::Deletion && batch.runs[3].length == 2);
    CHECK(batch.each == std::vector<Counts>{counts(2, 1, 0, 0), counts(0, 0, 2, 0)});
    CHECK(batch.total == batch.each[0] + batch.each[1]);
}

} // namespace

void test_batch_alignment() {
    Context context = Context::create().value();
    std::vector<std::string> references{"a Bee, c", "d e"}, hypotheses{"a x c", ""};
    std::vector<std::vector<long>> said{{7, 8, 9}, {1, 2}}, heard{{7, 5, 9}, {}};
    std::vector<std::vector<std::string>> left{{"a", "b", "c"}, {"d", "e"}},
        right{{"a", "B", "c"}, {}};
    check_runs(context.align_batch(references, hypotheses).value());
    check_runs(context.align_batch_ids(said, heard).value());
    check_runs(context.align_batch_tokens(left, right).value());

    auto errors = context.align_batch(references, hypotheses, RunOptions().errors_only().spans());
    CHECK(errors->runs.size() == 2 && errors->runs[0].reference.of(references[0]) == "Bee");
    CHECK(context.align_batch({}, {}).value().row_splits.size() == 1);
    CHECK(fails(context.align_batch(references, {"a"}), Status::InvalidArgument));
    CHECK(fails(context.align_batch_ids(said, {{1}}), Status::InvalidArgument));

    Evaluation evaluation = Evaluation::create(context, Analysis().slices({"room"})).value();
    std::vector<Counts> each;
    CHECK(evaluation.add_ids(said[0], heard[0]).value() == counts(2, 1, 0, 0));
    CHECK(evaluation.add_tokens({"a"}, {"A"}).value() == counts(0, 1, 0, 0));
    CHECK(evaluation.add_batch_ids(said, heard, {{"u1", {{"room", "hall"}}}, {"u2"}}));
    CHECK(evaluation.add_batch_tokens(left, right, {}, &each) && each[1] == counts(0, 0, 2, 0));
    CHECK(fails(evaluation.add_batch_ids(said, heard, {Metadata{"u3"}}), Status::InvalidArgument));
    std::string report = evaluation.report().value();
    CHECK(report.find(R"("hits":6,"substitutions":4,"deletions":4,)") != std::string::npos);
    CHECK(report.find(R"("value":"hall")") != std::string::npos);
}

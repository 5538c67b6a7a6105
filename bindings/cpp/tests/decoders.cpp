// Partial hypotheses, many n-best lists, and all pairs of a list.

#include "check.hpp"

using namespace werscore;

void test_decoders() {
    Context context = Context::create().value();
    Counts one_wrong = counts(1, 1, 0, 0);
    CHECK(context.score_partial("Call mum and then call dad.", "call dad").value() == one_wrong);
    CHECK(context.score_partial_tokens({"a", "b", "c", "d"}, {"a", "x"}).value() == one_wrong);
    CHECK(context.score_partial_ids({1, 2, 3, 4}, {1, 9}).value() == one_wrong);

    std::vector<std::uint32_t> errors{0, 1, 3, 1, 0, 2, 3, 2, 0};
    CHECK(context.all_pairs({"A b c.", "a c", ""}).value().errors == errors);
    CHECK(context.all_pairs_tokens({{"a", "b", "c"}, {"a", "c"}, {}}).value().errors == errors);
    CHECK(context.all_pairs_ids({{1, 2, 3}, {1, 3}, {}}).value()(1, 2) == 2);
    CHECK(fails(context.all_pairs({"a", "\xff"}), Status::InvalidUtf8));

    std::vector<std::int64_t> references{1, 2, 3, 4}, hypotheses{1, 1, 2, 5};
    std::vector<std::int32_t> rows{0, 1, 3, 4};
    auto lists =
        context.score_nbest_lists(references, {0, 2, 3, 4}, hypotheses, rows, {0, 2, 2, 3});
    CHECK(lists->oracles == std::vector<std::int64_t>{1, -1, 0});
    CHECK(lists->each == std::vector{counts(1, 0, 1, 0), counts(2, 0, 0, 0), counts(0, 1, 0, 0)});
    CHECK(fails(context.score_nbest_lists(references, {0, 4}, hypotheses, rows, {0, 2, 3}),
                Status::InvalidArgument));
}

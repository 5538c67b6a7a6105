// The life of evaluations and streams: adding, saving, loading, taking and merging.

#include "check.hpp"

#include <algorithm>

using namespace werscore;

namespace {

Evaluation evaluate(const Analysis &analysis = {}) {
    return Evaluation::create(Context::create().value(), analysis).value();
}

void the_fixture_is_saved_and_loaded(const std::string &folder) {
    auto shard = [&](std::size_t k, std::size_t n) {
        return save_shard(folder + "/rows.tsv", folder + "/analysis.json", k, n);
    };
    const std::string fixture = read_file(folder + "/evaluation.state");
    CHECK(shard(0, 1) == fixture);
    Evaluation joined = Evaluation::load(shard(1, 2)).value();
    CHECK(joined.merge(Evaluation::load(shard(0, 2), 1).value()));
    CHECK(joined.report().value() == Evaluation::load(fixture).value().report().value());

    std::string altered = fixture;
    altered[altered.size() / 2] ^= 1;
    CHECK(fails(Evaluation::load(altered), Status::InvalidState));
    CHECK(fails(Evaluation::load(fixture.substr(0, fixture.size() - 1)), Status::InvalidState));
    CHECK(fails(Stream::load(fixture), Status::InvalidState));
}

// Only under Turkish rules is the lower case of I the dotless one.
void every_way_to_add_takes_the_same_metadata() {
    const Metadata metadata{"a", {{"room", "küche"}, {"tenant", ""}}, {}, 2.0, 0.5, {}, "tr"};
    const Analysis analysis = Analysis().slices({"room", "lang"});
    Evaluation quick = evaluate(analysis), aligned = evaluate(analysis), batch = evaluate(analysis);
    CHECK(quick.add("IŞIK açık", "ışık", metadata).value() == counts(1, 0, 1, 0));
    const Alignment alignment = aligned.add_aligned("IŞIK açık", "ışık", metadata).value();
    CHECK(alignment.edits.size() == 2 && alignment.edits[1].op == Op::Deletion);
    CHECK(alignment.edits[1].reference.of("IŞIK açık") == "açık");
    CHECK(batch.add_batch({{"IŞIK açık", "ışık", metadata}}));
    CHECK(quick.report().value() == batch.report().value());
    CHECK(aligned.report().value() == batch.report().value());
}

void take_starts_afresh() {
    Evaluation live = evaluate();
    CHECK(live.add("a b", "a x", {"one"}));
    CHECK(fails(live.add("a b", "a x", {"one"}), Status::RepeatedId));
    const Evaluation window = live.take().value();
    CHECK(live.totals().value() == Counts());
    CHECK(live.add("a", "a b", {"one"}));
    CHECK(live.totals().value() == counts(1, 0, 0, 1));
    CHECK(window.totals().value() == counts(1, 1, 0, 0));

    Evaluation retried = evaluate(Analysis().repeats(Repeats::First));
    CHECK(retried.add("a b", "a x", {"one"}) && retried.add("a b", "a x", {"one"}));
    CHECK(retried.totals().value() == counts(1, 1, 0, 0));
}

void streams_finish_save_and_merge() {
    const Context context = Context::create().value();
    Stream left = Stream::create(context).value(), right = Stream::create(context).value();
    CHECK(left.set_reference("a", "play jazz") && left.push_final("a", "play chess", 1));
    CHECK(left.finish("a"));
    CHECK(fails(left.push_partial("a", "play", 2), Status::RepeatedId));
    CHECK(right.set_reference("b", "stop") && right.push_partial("b", "stop", 1));

    Stream restored = Stream::load(right.save().value()).value();
    CHECK(restored.push_final("b", "stop now", 2));
    CHECK(restored.merge(left.take().value()));
    CHECK(restored.totals().value() == counts(1, 1, 0, 0) + counts(1, 0, 0, 1));
    CHECK(left.totals().value() == Counts());
}

void features_are_listed() {
    const std::vector<std::string_view> names = features();
    std::string joined;
    for (std::string_view name : names) {
        joined.append(joined.empty() ? "" : " ").append(name);
    }
    CHECK(joined == werscore_features());
    CHECK(std::count(names.begin(), names.end(), "reports") == 1);
}

} // namespace

std::string save_shard(const std::string &rows, const std::string &analysis, std::size_t shard,
                       std::size_t shards) {
    auto evaluation = Evaluation::from_json(Context::create().value(), read_file(analysis)).value();
    const std::vector<std::string> lines = split(read_file(rows), '\n');
    // The first line is the header, and the last is empty.
    for (std::size_t line = 1 + shard; line + 1 < lines.size(); line += shards) {
        const std::vector<std::string> cells = split(lines[line], '\t');
        CHECK(cells.size() == 6);
        Metadata metadata{cells[0], {{"tenant", cells[2]}, {"model", cells[3]}}};
        metadata.lang = cells[1];
        CHECK(evaluation.add(cells[4], cells[5], metadata));
    }
    return evaluation.save().value();
}

void test_states(const std::string &folder) {
    the_fixture_is_saved_and_loaded(folder);
    every_way_to_add_takes_the_same_metadata();
    take_starts_afresh();
    streams_finish_save_and_merge();
    features_are_listed();
}

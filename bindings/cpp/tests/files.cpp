// Files, folders and baselines.

#include "check.hpp"

#include <fstream>
#include <unistd.h>

using namespace werscore;
namespace fs = std::filesystem;

namespace {

bool holds(const Result<std::string> &report, const char *part) {
    return report.value().find(part) != std::string::npos;
}

fs::path folder(const fs::path &path, const std::map<std::string, std::string> &files) {
    fs::create_directories(path);
    for (const auto &[name, text] : files) {
        std::ofstream(path / name) << text;
    }
    return path;
}

// Every option reaches the library under a name that it knows, so only the file is at fault.
void every_option(const Context &context) {
    ReadOptions options;
    options.encoding("gbk").ref_encoding("gbk").hyp_encoding("gbk").rows_key("k").id_pattern("a");
    options.ref_column("r").hyp_column("h").id_column("i").duration_column("d").join_by("j");
    options.processing_column("p").metadata({"m"}).utt2spk("u").speaker_from_id();
    options.utterance_keywords({{"names", "n"}}).plain_braces(true);
    options.lang_column("l").keyword_columns({"k"});
    for (int index = 0; index <= static_cast<int>(Format::Xlsx); index++) {
        auto format = static_cast<Format>(index);
        options.format(format).ref_format(format).hyp_format(format);
        CHECK(fails(context.score_files("absent", "absent too", options), Status::InvalidFile));
    }
}

void shown(const Context &context) {
    Corpus corpus =
        Corpus::from_columns(context, {{"text", "Go on", "Stop"}, {"hyp", "go in", "stop"}})
            .value();
    CHECK(fails(Corpus::from_columns(context, {{"text", "a"}, {"hyp"}}), Status::InvalidArgument));
    CHECK(corpus.score().value()[0].substitutions == 1 &&
          corpus.text(1, Side::Reference) == "Stop");
    CHECK(holds(corpus.explain(), R"("step":"case","forgiven":2)"));
    auto alignment = corpus.align(0).value().json("Go on", "go in");
    CHECK(render(alignment.value()).value() == "REF: go on\nHYP: go in\n        S\n\n");

    Evaluation evaluation = Evaluation::create(context).value();
    CHECK(evaluation.add_corpus(corpus));
    std::string report = evaluation.report().value();
    CHECK(holds(render(report, RenderOptions().style(Style::Html)), "<strong>WER 33.33%"));
    CHECK(
        holds(Corpus::page(report, {corpus}, RenderOptions().title("Signals")), "<title>Signals"));
}

} // namespace

void test_files() {
    Context context = Context::create().value();
    fs::path root = fs::temp_directory_path() / ("werscore 语音 " + std::to_string(getpid()));
    fs::path said =
        folder(root / "said",
               {{"é.txt", "Turn the lights on."}, {"b.txt", "Stop"}, {"c.txt", "Play jazz"}});
    fs::path heard =
        folder(root / "heard", {{"é.txt", "turn the light on"}, {"b.txt", "stop now"}});
    fs::path other =
        folder(root / "other",
               {{"é.txt", "Turn the light on."}, {"b.txt", "Stop"}, {"c.txt", "Play jazz"}});
    const char *totals = R"("hits":4,"substitutions":1,"deletions":2,"insertions":1,)";

    CHECK(fails(context.score_files(said, heard), Status::InvalidFile));
    auto lenient = ReadOptions().missing(Missing::Empty);
    auto report = context.score_files(said, heard, lenient, Analysis().top(0));
    CHECK(holds(report, totals) && holds(report, R"("scored_as_empty":1)") &&
          holds(report, R"("top":0)"));
    CHECK(holds(context.score_files(said, heard, ReadOptions(lenient).also_ref({other})),
                R"("hits":5,"substitutions":0,"deletions":2,"insertions":1,)"));

    Corpus corpus = Corpus::read(context, said, heard, lenient).value();
    CHECK(corpus.size() == 3 && holds(corpus.summary(), R"("format":"folder")"));
    CHECK(holds(corpus.rows(), R"("reference":"Play jazz","hypothesis":null)"));
    Evaluation evaluation = Evaluation::create(context).value();
    CHECK(holds(evaluation.add_corpus(corpus), R"("scored_as_empty":1)"));
    CHECK(holds(evaluation.report(), totals));

    const std::string &worse = report.value();
    std::string perfect = context.score_files(said, said).value();
    CHECK(check_baseline(perfect, worse).value().empty());
    CHECK(holds(check_baseline(worse, perfect), "WER 57.14% (4 errors) is above the 0.00% (0)"));
    CHECK(fails(check_baseline(worse, context.score_files(other, other).value()),
                Status::InvalidArgument));

    auto board = context.score_leaderboard(root / "{system}", said, lenient);
    CHECK(
        holds(render(board.value(), RenderOptions().style(Style::Csv)), "1,\"other\",14.29,14.29"));

    shown(context);
    every_option(context);
    fs::remove_all(root);
}

// Runs tests/data/golden.tsv, whose header gives the format.

#include "check.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

using namespace werscore;
using std::string;
using std::vector;

namespace {

string unescape(string text) {
    for (size_t at = 0; (at = text.find('%', at)) != string::npos; at++) {
        text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
    }
    return text;
}

struct Row {
    Context context;
    string reference, hypothesis;
    Counts expected;
    string edits, normalised;

    template <class Side> void check(const Alignment &alignment, Side side) const {
        const std::map<Op, string> letters{
            {Op::Hit, "H"}, {Op::Substitution, "S"}, {Op::Deletion, "D"}, {Op::Insertion, "I"}};
        string found;
        for (const Edit &edit : alignment.edits) {
            found += (found.empty() ? "" : "|") + letters.at(edit.op) + ':' +
                     side(edit.reference, reference) + ':' + side(edit.hypothesis, hypothesis);
        }
        CHECK(found == unescape(edits));
        CHECK(alignment.counts == expected);
    }
};

string cut(Span span, const string &text) { return string(span.of(unescape(text))); }
string position(Span span, const string &) {
    return span.empty() ? "" : std::to_string(span.start);
}

void run_text(const Row &row) {
    const Context &context = row.context;
    string left = unescape(row.reference), right = unescape(row.hypothesis);
    vector<Counts> each, twice(2, row.expected);
    CHECK(context.score(left, right).value() == row.expected);
    CHECK(context.score_batch({left, left}, {right, right}, &each).value() ==
          row.expected + row.expected);
    CHECK(each == twice);
    CHECK(context.score_packed(left + right, {0, left.size(), (left + right).size()}).value() ==
          row.expected);
    CHECK(context.score_nbest(left, {right, right}).value().each == twice);
    CHECK(context.normalize(left).value() == unescape(row.normalised));

    Alignment alignment = context.align(left, right).value();
    row.check(alignment, cut);
    CHECK(alignment.reference == unescape(row.normalised));
    auto has = [&](const char *key) { return context.config().find(key) != string::npos; };
    bool hits_may_differ = has("optional_words") || has("fragments") || has("compounds");
    for (const Edit &edit : alignment.edits) {
        bool equal = edit.reference_token.of(alignment.reference) ==
                     edit.hypothesis_token.of(alignment.hypothesis);
        CHECK(edit.op == Op::Hit ? equal || hits_may_differ : !equal);
    }
}

void run_tokens(const Row &row) {
    auto left = split(row.reference, '|'), right = split(row.hypothesis, '|');
    std::transform(left.begin(), left.end(), left.begin(), unescape);
    std::transform(right.begin(), right.end(), right.begin(), unescape);
    CHECK(row.context.score_tokens(left, right).value() == row.expected);
    row.check(row.context.align_tokens(left, right).value(), position);
}

vector<int32_t> read_ids(const string &text) {
    vector<int32_t> ids;
    for (const string &id : split(text, '|')) {
        ids.push_back(std::stoi(id));
    }
    return ids;
}

void run_ids(const Row &row) {
    const Context &context = row.context;
    auto left = read_ids(row.reference), right = read_ids(row.hypothesis), both = left;
    both.insert(both.end(), right.begin(), right.end());
    vector<vector<int32_t>> lefts(2, left), rights(2, right);
    vector<Counts> each, twice(2, row.expected);
    CHECK(context.score_ids(left, right).value() == row.expected);
    CHECK(context.score_batch_ids(lefts, rights, &each).value() == row.expected + row.expected);
    CHECK(each == twice);
    CHECK(context.score_packed_ids(both, {0, left.size(), both.size()}).value() == row.expected);
    CHECK(context.score_nbest_ids(left, rights).value().each == twice);
    row.check(context.align_ids(left, right).value(), position);
}

} // namespace

void test_golden(const string &path) {
    const std::map<string, void (*)(const Row &)> kinds{
        {"text", run_text}, {"tokens", run_tokens}, {"ids", run_ids}};
    std::ifstream file(path);
    int rows = 0;
    for (string line; std::getline(file, line);) {
        if (line[0] == '#') {
            continue;
        }
        auto cells = split(line, '\t');
        CHECK(cells.size() == 7);
        uint64_t h = 0, s = 0, d = 0, i = 0;
        CHECK(std::istringstream(cells[4]) >> h >> s >> d >> i);
        Context context = Context::from_json(cells[1]).value();
        CHECK(context.signature() == Context::from_json(context.config()).value().signature());
        kinds.at(cells[0])({context, cells[2], cells[3], counts(h, s, d, i), cells[5], cells[6]});
        rows++;
    }
    CHECK(rows > 0);

    const Context spoken = Context::from_json(R"({"preset": "spoken", "lang": "en"})").value();
    const std::vector<std::vector<string>> parts{{"", "um"}, {"we're", "we are"}};
    CHECK(spoken.readings("Um, we're").value() == parts);
}

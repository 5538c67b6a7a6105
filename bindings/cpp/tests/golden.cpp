// Runs tests/data/golden.tsv, whose header gives the format.

#include "check.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <sstream>

using namespace werscore;
using std::string;
using std::vector;

namespace {

vector<string> split(const string &text, char separator) {
    vector<string> parts;
    std::istringstream stream(text.empty() ? text : text + separator);
    for (string part; std::getline(stream, part, separator);) {
        parts.push_back(part);
    }
    return parts;
}

string unescape(string text) {
    for (size_t at = 0; (at = text.find('%', at)) != string::npos; at++) {
        text.replace(at, 3, 1, static_cast<char>(std::stoi(text.substr(at + 1, 2), nullptr, 16)));
    }
    return text;
}

// Reads the values of a JSON object in turn.
struct Config {
    std::istringstream stream;

    bool skip(char mark) { return (stream >> std::ws).peek() == mark && stream.get() == mark; }
    // Whether another item comes before the closing bracket.
    bool more(char close) { return skip(','), !skip(close); }

    template <class T> T read() {
        T value{};
        if constexpr (std::is_same_v<T, string>) {
            stream >> std::quoted(value);
        } else {
            stream >> std::boolalpha >> value;
        }
        CHECK(stream.good());
        return value;
    }
    template <class T> vector<T> list() {
        vector<T> items;
        for (CHECK(skip('[')); more(']');) {
            items.push_back(read<T>());
        }
        return items;
    }
    std::map<string, string> map() {
        std::map<string, string> items;
        for (CHECK(skip('{')); more('}');) {
            auto key = read<string>();
            CHECK(skip(':'));
            items[key] = read<string>();
        }
        return items;
    }
    template <class T> T choice(const std::map<string, T> &names) {
        return names.at(read<string>());
    }
};

Options typed_options(const string &json) {
    Config config{std::istringstream(json)};
    Options options;
    for (CHECK(config.skip('{')); config.more('}');) {
        auto key = config.read<string>();
        CHECK(config.skip(':'));
        if (key == "preset") {
            options.preset(config.choice<Preset>({{"raw", Preset::Raw},
                                                  {"basic", Preset::Basic},
                                                  {"spoken", Preset::Spoken},
                                                  {"whisper-en", Preset::WhisperEn},
                                                  {"whisper-basic", Preset::WhisperBasic},
                                                  {"open-asr-en", Preset::OpenAsrEn}}));
        } else if (key == "unit") {
            options.unit(config.choice<Unit>({{"word", Unit::Word},
                                              {"char", Unit::Char},
                                              {"grapheme", Unit::Grapheme},
                                              {"mixed", Unit::Mixed},
                                              {"segment", Unit::Segment},
                                              {"morpheme", Unit::Morpheme},
                                              {"punctuation", Unit::Punctuation},
                                              {"case", Unit::Case}}));
        } else if (key == "convention") {
            options.convention(config.choice<Convention>({{"standard", Convention::Standard},
                                                          {"kaldi", Convention::Kaldi},
                                                          {"sclite", Convention::Sclite}}));
        } else if (key == "count_spaces") {
            options.count_spaces(config.read<bool>());
        } else if (key == "ignore_ids") {
            options.ignore_ids(config.list<int32_t>());
        } else if (key == "case") {
            options.letter_case(config.choice<Case>({{"keep", Case::Keep}, {"fold", Case::Fold}}));
        } else if (key == "punctuation") {
            options.punctuation(config.choice<Punctuation>({{"keep", Punctuation::Keep},
                                                            {"remove", Punctuation::Remove},
                                                            {"split", Punctuation::Split}}));
        } else if (key == "apostrophes") {
            options.apostrophes(config.choice<Apostrophes>({{"keep", Apostrophes::Keep},
                                                            {"unify", Apostrophes::Unify},
                                                            {"remove", Apostrophes::Remove},
                                                            {"split", Apostrophes::Split}}));
        } else if (key == "hyphens") {
            options.hyphens(config.choice<Hyphens>(
                {{"keep", Hyphens::Keep}, {"split", Hyphens::Split}, {"join", Hyphens::Join}}));
        } else if (key == "tags") {
            options.tags(config.choice<Tags>({{"keep", Tags::Keep}, {"remove", Tags::Remove}}));
        } else if (key == "form") {
            options.form(config.choice<Form>(
                {{"keep", Form::Keep}, {"nfc", Form::Nfc}, {"nfkc", Form::Nfkc}}));
        } else if (key == "diacritics") {
            options.diacritics(config.choice<Diacritics>({{"keep", Diacritics::Keep},
                                                          {"optional", Diacritics::Optional},
                                                          {"remove", Diacritics::Remove}}));
        } else if (key == "script") {
            options.script(
                config.choice<Script>({{"keep", Script::Keep}, {"unify", Script::Unify}}));
        } else if (key == "wording") {
            options.wording(
                config.choice<Wording>({{"keep", Wording::Keep}, {"unify", Wording::Unify}}));
        } else if (key == "numbers") {
            options.numbers(
                config.choice<Numbers>({{"keep", Numbers::Keep}, {"unify", Numbers::Unify}}));
        } else if (key == "lang") {
            options.lang(config.read<string>());
        } else if (key == "replace") {
            options.replace(config.map());
        } else if (key == "replace_characters") {
            options.replace_characters(config.map());
        } else if (key == "ignore_words") {
            options.ignore_words(config.list<string>());
        } else if (key == "fillers") {
            options.fillers(config.list<string>());
        } else if (key == "morpheme_marker") {
            options.morpheme_marker(config.read<string>());
        } else if (key == "punctuation_marks") {
            options.punctuation_marks(config.read<string>());
        } else if (key == "alternatives") {
            options.alternatives(config.read<bool>());
        } else if (key == "optional_words") {
            options.optional_words(config.read<bool>());
        } else if (key == "fragments") {
            options.fragments(config.read<bool>());
        } else if (key == "reference_separator") {
            options.reference_separator(config.read<string>());
        } else if (key == "compounds") {
            options.compounds(config.read<bool>());
        } else {
            fail(__FILE__, __LINE__, ("no typed option for " + key).c_str());
        }
    }
    return options;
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

void test_golden(const char *path) {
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
        Context context = Context::create(typed_options(cells[1])).value();
        CHECK(context.signature() == Context::from_json(cells[1]).value().signature());
        CHECK(context.signature() == Context::from_json(context.config()).value().signature());
        kinds.at(cells[0])({context, cells[2], cells[3], counts(h, s, d, i), cells[5], cells[6]});
        rows++;
    }
    CHECK(rows > 0);

    const Context spoken = Context::from_json(R"({"preset": "spoken", "lang": "en"})").value();
    const std::vector<std::vector<string>> parts{{"", "um"}, {"we're", "we are"}};
    CHECK(spoken.readings("Um, we're").value() == parts);
}

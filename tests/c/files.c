// Files, folders and baselines.
#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The tests run inside a new folder that has these.
static const char *const FOLDERS[] = {"dit é", "heard", "other"};
static const struct {
    const char *path, *text;
} FILES[] = {
    {"dit é/a.txt", "Turn the lights on."},
    {"dit é/b.txt", "Stop"},
    {"dit é/c.txt", "Play jazz"},
    {"heard/a.txt", "turn the light on"},
    {"heard/b.txt", "stop now"},
    {"other/a.txt", "Turn the light on."},
    {"other/b.txt", "Stop"},
    {"other/c.txt", "Play jazz"},
    {"both.csv", "id,reference,hypothesis,room\nu1,go on,go,hall\nu2,no,no,\n"},
};
static const char LENIENT[] = "{\"missing\": \"empty\"}";
static const char TOTALS[] = "\"hits\":4,\"substitutions\":1,\"deletions\":2,\"insertions\":1,";

static werscore_text *score(const werscore_context *context, const char *reference,
                            const char *hypothesis, const char *options) {
    werscore_text *report;
    OK(werscore_score_files(context, str(reference), str(hypothesis), str(options), str(""), NULL,
                            &report, NULL));
    return report;
}

static void in_one_call(const werscore_context *context) {
    werscore_text *report = score(context, "dit é", "heard", LENIENT);
    CHECK(holds(report, TOTALS) && holds(report, "\"scored_as_empty\":1"));
    werscore_text_free(report);
    report =
        score(context, "dit é", "heard", "{\"missing\": \"empty\", \"also_ref\": [\"other\"]}");
    CHECK(holds(report, "\"hits\":5,\"substitutions\":0,\"deletions\":2,\"insertions\":1,"));
    werscore_text_free(report);
    report = score(context, "both.csv", "", "");
    CHECK(holds(report, "\"hits\":2,\"substitutions\":0,\"deletions\":1,\"insertions\":0,"));
    werscore_text_free(report);

    werscore_str said = str("dit é"), heard = str("heard"), none = str("");
    werscore_error *error;
    CHECK(werscore_score_files(context, said, heard, none, none, NULL, &report, &error) ==
          WERSCORE_STATUS_INVALID_FILE);
    CHECK(report == NULL && strstr(werscore_error_message(error).data, "`missing"));
    werscore_error_free(error);
    CHECK(werscore_score_files(context, said, said, str("{\"x\": 1}"), none, NULL, &report, NULL) ==
          WERSCORE_STATUS_INVALID_CONFIG);
    REFUSED(werscore_score_files(NULL, said, said, none, none, NULL, &report, NULL));
    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    CHECK(werscore_score_files(context, said, said, none, none, job, &report, NULL) ==
          WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);
}

static void as_a_corpus(const werscore_context *context) {
    werscore_corpus *corpus;
    werscore_text *text;
    OK(werscore_corpus_read(context, str("both.csv"), str(""), str(""), &corpus, NULL));
    CHECK(werscore_corpus_length(corpus) == 2);
    CHECK(strstr(werscore_corpus_summary(corpus).data, "\"format\":\"csv\""));
    OK(werscore_corpus_rows(corpus, 0, 1, &text, NULL));
    CHECK(holds(text, "[{\"id\":\"u1\",\"reference\":\"go on\",\"hypothesis\":\"go\","));
    CHECK(holds(text, "\"room\":\"hall\"") && !holds(text, "u2"));
    werscore_text_free(text);
    OK(werscore_corpus_rows(corpus, SIZE_MAX, SIZE_MAX, &text, NULL));
    CHECK(equals(werscore_text_view(text), "[]"));
    werscore_text_free(text);

    werscore_evaluation *evaluation;
    OK(werscore_evaluation_new(context, str("{\"slices\": [\"room\"]}"), &evaluation, NULL));
    OK(werscore_evaluation_add_corpus(evaluation, corpus, NULL, &text, NULL));
    CHECK(holds(text, "\"notes\":["));
    werscore_text_free(text);
    OK(werscore_evaluation_report(evaluation, NULL, &text, NULL));
    CHECK(holds(text, "\"value\":\"hall\""));
    werscore_text_free(text);
    REFUSED(werscore_evaluation_add_corpus(evaluation, NULL, NULL, &text, NULL));
    werscore_evaluation_free(evaluation);

    werscore_context *raw = new_context("{\"preset\": \"raw\"}", 1);
    OK(werscore_evaluation_new(raw, str(""), &evaluation, NULL));
    REFUSED(werscore_evaluation_add_corpus(evaluation, corpus, NULL, &text, NULL));
    werscore_evaluation_free(evaluation);
    werscore_context_free(raw);

    werscore_corpus_free(corpus);
    CHECK(werscore_corpus_length(NULL) == 0 && equals(werscore_corpus_summary(NULL), ""));
    werscore_corpus_free(NULL);
}

static void against_a_baseline(const werscore_context *context) {
    werscore_text *reports[] = {score(context, "dit é", "heard", LENIENT),
                                score(context, "dit é", "dit é", ""),
                                score(context, "other", "other", "")};
    werscore_str worse = werscore_text_view(reports[0]), perfect = werscore_text_view(reports[1]);
    werscore_text *rise;
    OK(werscore_check_baseline(worse, worse, &rise, NULL));
    CHECK(equals(werscore_text_view(rise), ""));
    werscore_text_free(rise);
    OK(werscore_check_baseline(worse, perfect, &rise, NULL));
    CHECK(equals(werscore_text_view(rise),
                 "WER 57.14% (4 errors) is above the 0.00% (0) of the baseline"));
    werscore_text_free(rise);

    werscore_error *error;
    REFUSED(werscore_check_baseline(worse, werscore_text_view(reports[2]), &rise, &error));
    CHECK(strstr(werscore_error_message(error).data, "the baseline has another test set"));
    werscore_error_free(error);
    REFUSED(werscore_check_baseline(worse, str("{}"), &rise, NULL));
    REFUSED(werscore_check_baseline(str("base.json"), worse, &rise, NULL));
    for (size_t i = 0; i < COUNT(reports); i++) {
        werscore_text_free(reports[i]);
    }
}

static void as_a_leaderboard(const werscore_context *context) {
    werscore_text *board;
    OK(werscore_score_leaderboard(context, str("{system}/a.txt"), str("dit é/a.txt"),
                                  str("{\"format\": \"lines\"}"), NULL, &board, NULL));
    CHECK(holds(board, "{\"name\":\"other\",\"rank\":1,\"average\":0.25,"));
    werscore_text_free(board);
}

void test_files(void) {
    char before[4096], root[] = "werscore-XXXXXX";
    CHECK(getcwd(before, sizeof before) && mkdtemp(root) && chdir(root) == 0);
    for (size_t i = 0; i < COUNT(FOLDERS); i++) {
        CHECK(mkdir(FOLDERS[i], S_IRWXU) == 0);
    }
    for (size_t i = 0; i < COUNT(FILES); i++) {
        FILE *file = fopen(FILES[i].path, "w");
        CHECK(file && fputs(FILES[i].text, file) >= 0 && fclose(file) == 0);
    }

    werscore_context *context = new_context("", 2);
    in_one_call(context);
    as_a_corpus(context);
    against_a_baseline(context);
    as_a_leaderboard(context);
    werscore_context_free(context);

    for (size_t i = 0; i < COUNT(FILES); i++) {
        CHECK(remove(FILES[i].path) == 0);
    }
    for (size_t i = 0; i < COUNT(FOLDERS); i++) {
        CHECK(remove(FOLDERS[i]) == 0);
    }
    CHECK(chdir(before) == 0 && remove(root) == 0);
}

// The metrics of meetings.
#include "check.h"

static const char REFERENCE[] =
    "[{\"session_id\": \"m\", \"speaker\": \"ann\", \"start_time\": 0, \"end_time\": 2,"
    "  \"words\": \"Good morning.\"},"
    " {\"session_id\": \"m\", \"speaker\": \"bob\", \"start_time\": 2, \"end_time\": 3,"
    "  \"words\": \"Hello!\"}]";
static const char HYPOTHESIS[] =
    "[{\"session_id\": \"m\", \"speaker\": 0, \"start_time\": 6, \"end_time\": 7,"
    "  \"words\": \"hello\"},"
    " {\"session_id\": \"m\", \"speaker\": 1, \"start_time\": 0, \"end_time\": 2,"
    "  \"words\": \"good evening\"}]";

static void scores(const werscore_context *context) {
    werscore_str left = str(REFERENCE), right = str(HYPOTHESIS);
    werscore_text *report;
    OK(werscore_score_meetings(context, left, right, str(""), NULL, &report, NULL));
    CHECK(holds(report, "\"metric\":\"cpWER\""));
    CHECK(holds(report, "\"hits\":2,\"substitutions\":1,\"deletions\":0,\"insertions\":0,"));
    CHECK(holds(report, "\"reference\":\"ann\",\"hypothesis\":\"1\""));
    werscore_text_free(report);

    // "hello" comes 3.5 seconds after the end of "Hello!".
    werscore_str options = str("{\"metric\": \"tcp\", \"collar\": 1}");
    OK(werscore_score_meetings(context, left, right, options, NULL, &report, NULL));
    CHECK(holds(report, "\"hits\":1,\"substitutions\":1,\"deletions\":1,\"insertions\":1,"));
    werscore_text_free(report);
}

// One stream has both speakers' words, and the other only an insertion.
static void streams(const werscore_context *context) {
    werscore_str heard =
        str("[{\"session_id\": \"m\", \"speaker\": \"x\", \"start_time\": 0, \"end_time\": 3,"
            "  \"words\": \"good morning hello\"},"
            " {\"session_id\": \"m\", \"speaker\": \"y\", \"start_time\": 9, \"end_time\": 10,"
            "  \"words\": \"bye\"}]");
    const char *options[] = {"{\"metric\": \"orc\", \"alignments\": true}",
                             "{\"metric\": \"tcorc\", \"alignments\": true}"};
    for (size_t at = 0; at < 2; at++) {
        werscore_text *report;
        OK(werscore_score_meetings(context, str(REFERENCE), heard, str(options[at]), NULL, &report,
                                   NULL));
        CHECK(holds(report, "\"hits\":3,\"substitutions\":0,\"deletions\":0,\"insertions\":1,"));
        CHECK(holds(report, "\"assignment\":[\"x\",\"x\"]"));
        CHECK(holds(report, "\"reference\":\"\",\"hypothesis\":\"bye\""));
        werscore_text_free(report);
    }
}

static void refusals(const werscore_context *context) {
    werscore_str left = str(REFERENCE), none = str("");
    werscore_text *report;
    werscore_error *error;
    werscore_str nameless = str("[{\"session_id\": \"m\", \"words\": \"a\"}]");
    REFUSED(werscore_score_meetings(context, left, nameless, none, NULL, &report, &error));
    CHECK(report == NULL && werscore_error_item(error) == 0);
    werscore_error_free(error);
    REFUSED(werscore_score_meetings(context, left, str("[]"), none, NULL, &report, NULL));
    REFUSED(werscore_score_meetings(context, left, str("[{"), none, NULL, &report, NULL));
    REFUSED(werscore_score_meetings(NULL, left, left, none, NULL, &report, NULL));
    REFUSED(werscore_score_meetings(context, left, left, none, NULL, NULL, NULL));
    CHECK(werscore_score_meetings(context, left, left, str("{\"metric\": \"mimo\"}"), NULL, &report,
                                  NULL) == WERSCORE_STATUS_INVALID_CONFIG);

    werscore_job *job = werscore_job_new();
    werscore_job_cancel(job);
    CHECK(werscore_score_meetings(context, left, left, none, job, &report, NULL) ==
          WERSCORE_STATUS_CANCELLED);
    werscore_job_free(job);
}

void test_meeting(void) {
    werscore_context *context = new_context("", 2);
    scores(context);
    streams(context);
    refusals(context);
    werscore_context_free(context);
}

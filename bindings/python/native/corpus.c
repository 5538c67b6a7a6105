// Files and folders. Paths and JSON come as bytes.

#include "native.h"

static werscore_status run_score_files(Call *c) {
    return werscore_score_files(c->handle, c->text[0], c->text[1], c->text[2], c->text[3], c->job,
                                &c->output, &c->error);
}

static PyObject *score_files(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2], as_bytes, &c.text[3],
                               as_job, &c.job) &&
              perform(&c, run_score_files);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_score_leaderboard(Call *c) {
    return werscore_score_leaderboard(c->handle, c->text[0], c->text[1], c->text[2], c->job,
                                      &c->output, &c->error);
}

static PyObject *score_leaderboard(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2], as_job, &c.job) &&
              perform(&c, run_score_leaderboard);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static PyObject *finish_corpus(Call *c, bool ok) {
    if (!ok) {
        // A signal handler may have raised after the call succeeded.
        werscore_corpus_free(c->other);
    }
    return finish(c, ok ? from_handle(c->other, CORPUS) : NULL);
}

static werscore_status run_corpus_read(Call *c) {
    return werscore_corpus_read(c->handle, c->text[0], c->text[1], c->text[2],
                                (werscore_corpus **)&c->other, &c->error);
}

static PyObject *corpus_read(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2]) &&
              perform(&c, run_corpus_read);
    return finish_corpus(&c, ok);
}

// `count` is the columns, and the first text says which cells are null, unless it is empty.
static werscore_status run_corpus_from_cells(Call *c) {
    const uint8_t *is_null =
        c->text[0].length == c->list[0].count ? (const uint8_t *)c->text[0].data : NULL;
    size_t rows = c->count && c->list[0].count >= c->count ? c->list[0].count / c->count - 1 : 0;
    return werscore_corpus_from_cells(c->handle, c->list[0].views, is_null,
                                      Py_MIN(c->count, c->list[0].count), rows, c->text[1],
                                      (werscore_corpus **)&c->other, &c->error);
}

static PyObject *corpus_from_cells(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *cells;
    bool ok = PyArg_ParseTuple(args, "O&OO&O&O&", as_context, &c.handle, &cells, as_bytes,
                               &c.text[0], as_count, &c.count, as_bytes, &c.text[1]) &&
              take_texts(&c, 0, cells, "the table's cells") && perform(&c, run_corpus_from_cells);
    return finish_corpus(&c, ok);
}

static PyObject *corpus_length(PyObject *self, PyObject *capsule) {
    void *corpus;
    return as_corpus(capsule, &corpus) ? PyLong_FromSize_t(werscore_corpus_length(corpus)) : NULL;
}

static PyObject *corpus_summary(PyObject *self, PyObject *capsule) {
    void *corpus;
    return as_corpus(capsule, &corpus) ? from_str(werscore_corpus_summary(corpus)) : NULL;
}

static werscore_status run_corpus_rows(Call *c) {
    return werscore_corpus_rows(c->handle, c->start, c->count, &c->output, &c->error);
}

static PyObject *corpus_rows(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&", as_corpus, &c.handle, as_count, &c.start, as_count,
                               &c.count) &&
              perform(&c, run_corpus_rows);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_corpus_score(Call *c) {
    return werscore_corpus_score(c->handle, c->job, c->each, &c->counts, &c->error);
}

static PyObject *corpus_score(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_corpus, &c.handle, as_job, &c.job) &&
              want_each(&c, werscore_corpus_length(c.handle)) && perform(&c, run_corpus_score);
    return finish(&c, ok ? Py_NewRef(c.each_owner) : NULL);
}

static werscore_status run_corpus_align(Call *c) {
    return werscore_corpus_align(c->handle, c->start, c->job, &c->alignment, &c->error);
}

static PyObject *corpus_align(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&", as_corpus, &c.handle, as_count, &c.start, as_job,
                               &c.job) &&
              perform(&c, run_corpus_align);
    return finish(&c, ok ? from_alignment(c.alignment) : NULL);
}

static werscore_status run_corpus_explain(Call *c) {
    return werscore_corpus_explain(c->handle, c->job, &c->output, &c->error);
}

static PyObject *corpus_explain(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_corpus, &c.handle, as_job, &c.job) &&
              perform(&c, run_corpus_explain);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_evaluation_add_corpus(Call *c) {
    return werscore_evaluation_add_corpus(c->handle, c->other, c->job, &c->output, &c->error);
}

static PyObject *evaluation_add_corpus(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&", as_evaluation, &c.handle, as_corpus, &c.other,
                               as_job, &c.job) &&
              perform(&c, run_evaluation_add_corpus);
    return finish(&c, ok ? from_output(&c) : NULL);
}

PyMethodDef corpus_methods[] = {
    METHOD(score_files),
    METHOD(score_leaderboard),
    METHOD(corpus_read),
    METHOD(corpus_from_cells),
    {"corpus_length", corpus_length, METH_O, NULL},
    {"corpus_summary", corpus_summary, METH_O, NULL},
    METHOD(corpus_rows),
    METHOD(corpus_score),
    METHOD(corpus_align),
    METHOD(corpus_explain),
    METHOD(evaluation_add_corpus),
    {0},
};

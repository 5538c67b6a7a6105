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

static werscore_status run_corpus_read(Call *c) {
    return werscore_corpus_read(c->handle, c->text[0], c->text[1], c->text[2],
                                (werscore_corpus **)&c->other, &c->error);
}

static PyObject *corpus_read(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2]) &&
              perform(&c, run_corpus_read);
    if (!ok) {
        // A signal handler may have raised after the call succeeded.
        werscore_corpus_free(c.other);
    }
    return finish(&c, ok ? from_handle(c.other, CORPUS) : NULL);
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
    METHOD(corpus_read),
    {"corpus_length", corpus_length, METH_O, NULL},
    {"corpus_summary", corpus_summary, METH_O, NULL},
    METHOD(corpus_rows),
    METHOD(evaluation_add_corpus),
    {0},
};

// Evaluations, streams and meetings. Their JSON comes as bytes.
// A call that may wait for its turn releases the GIL, and one that makes a report listens for
// signals, however small its input.

#include "native.h"

static PyObject *none(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

static werscore_status run_evaluation_new(Call *c) {
    return werscore_evaluation_new(c->handle, c->text[0], (werscore_evaluation **)&c->other,
                                   &c->error);
}

static PyObject *evaluation_new(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_context, &c.handle, as_bytes, &c.text[0]) &&
              perform(&c, run_evaluation_new);
    if (!ok) {
        // A signal handler may have raised after the call succeeded.
        werscore_evaluation_free(c.other);
    }
    return finish(&c, ok ? from_handle(c.other, EVALUATION) : NULL);
}

// Copies the three lists row by row into `scratch`: first the offsets, then the bytes.
static bool pack_rows(Call *c) {
    size_t pieces = 3 * c->list[0].count;
    uint64_t *offsets = c->scratch = PyMem_Malloc((pieces + 1) * sizeof *offsets + c->size);
    if (!offsets) {
        PyErr_NoMemory();
        return false;
    }
    char *bytes = (char *)(offsets + pieces + 1);
    offsets[0] = 0;
    for (size_t i = 0; i < pieces; i++) {
        werscore_str piece = c->list[i % 3].views[i / 3];
        memcpy(bytes + offsets[i], piece.data, piece.length);
        offsets[i + 1] = offsets[i] + piece.length;
    }
    c->text[0] = (werscore_str){bytes, offsets[pieces]};
    c->size = RELEASE_SIZE;
    return true;
}

static werscore_status run_evaluation_add(Call *c) {
    return werscore_evaluation_add_packed(c->handle, c->text[0], c->scratch, c->list[0].count,
                                          c->job, c->each, &c->error);
}

static PyObject *evaluation_add(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *references, *hypotheses, *metadata;
    bool ok = PyArg_ParseTuple(args, "O&OOOO&", as_evaluation, &c.handle, &references, &hypotheses,
                               &metadata, as_job, &c.job) &&
              take_texts(&c, 0, references, "references") &&
              take_texts(&c, 1, hypotheses, "hypotheses") &&
              take_tokens(&c, 2, metadata, "metadata") && same_length(&c, 1, "hypotheses") &&
              same_length(&c, 2, "metadata") && pack_rows(&c) && want_each(&c, c.list[0].count) &&
              perform(&c, run_evaluation_add);
    return finish(&c, ok ? Py_NewRef(c.each_owner) : NULL);
}

// For tokens and ids, `text[1]` has the offsets, and `list[2]` the metadata of each row.
static bool take_metadata(Call *c, PyObject *metadata) {
    size_t rows = piece_count(c->text[1]) / 2;
    if (!take_tokens(c, 2, metadata, "metadata")) {
        return false;
    }
    if (c->list[2].count != rows) {
        return fail(WERSCORE_STATUS_INVALID_ARGUMENT,
                    PyUnicode_FromFormat("references and metadata differ in number: %zu and %zu",
                                         rows, c->list[2].count),
                    -1, WERSCORE_SIDE_NONE, -1);
    }
    return want_each(c, rows);
}

static werscore_status run_evaluation_add_tokens(Call *c) {
    return werscore_evaluation_add_packed_tokens(c->handle, c->list[0].views, c->list[0].count,
                                                 offsets(c->text[1]), c->list[2].views,
                                                 c->list[2].count, c->job, c->each, &c->error);
}

static PyObject *evaluation_add_tokens(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *tokens, *metadata;
    bool ok = PyArg_ParseTuple(args, "O&OO&OO&", as_evaluation, &c.handle, &tokens, as_bytes,
                               &c.text[1], &metadata, as_job, &c.job) &&
              take_tokens(&c, 0, tokens, "tokens") && take_metadata(&c, metadata) &&
              perform(&c, run_evaluation_add_tokens);
    return finish(&c, ok ? Py_NewRef(c.each_owner) : NULL);
}

static werscore_status run_evaluation_add_ids(Call *c) {
    return werscore_evaluation_add_packed_ids(c->handle, ids(c->text[0]), id_count(c->text[0]),
                                              offsets(c->text[1]), c->list[2].views,
                                              c->list[2].count, c->job, c->each, &c->error);
}

static PyObject *evaluation_add_ids(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *metadata;
    bool ok = PyArg_ParseTuple(args, "O&O&O&OO&", as_evaluation, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], &metadata, as_job, &c.job) &&
              take_metadata(&c, metadata) && perform(&c, run_evaluation_add_ids);
    return finish(&c, ok ? Py_NewRef(c.each_owner) : NULL);
}

static werscore_status run_evaluation_skip(Call *c) {
    return werscore_evaluation_skip(c->handle, c->count, &c->error);
}

static PyObject *evaluation_skip(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_evaluation, &c.handle, as_count, &c.count) &&
              perform(&c, run_evaluation_skip);
    return finish(&c, none(ok));
}

static werscore_status run_evaluation_merge(Call *c) {
    return werscore_evaluation_merge(c->handle, c->other, &c->error);
}

static PyObject *evaluation_merge(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_evaluation, &c.handle, as_evaluation, &c.other) &&
              perform(&c, run_evaluation_merge);
    return finish(&c, none(ok));
}

static werscore_status run_evaluation_report(Call *c) {
    return werscore_evaluation_report(c->handle, c->job, &c->output, &c->error);
}

static PyObject *evaluation_report(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_evaluation, &c.handle, as_job, &c.job) &&
              perform(&c, run_evaluation_report);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static bool take_evaluations(Call *c, PyObject *tuple) {
    Py_ssize_t count = PyTuple_Size(tuple);
    void **handles = c->scratch = PyMem_New(void *, count);
    if (!handles) {
        PyErr_NoMemory();
        return false;
    }
    c->count = (size_t)count;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!as_evaluation(PyTuple_GetItem(tuple, i), &handles[i])) {
            return false;
        }
    }
    return true;
}

static werscore_status run_compare(Call *c) {
    return werscore_evaluation_compare(c->scratch, c->count, c->job, &c->output, &c->error);
}

static PyObject *compare(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    PyObject *evaluations;
    bool ok = PyArg_ParseTuple(args, "O!O&", &PyTuple_Type, &evaluations, as_job, &c.job) &&
              take_evaluations(&c, evaluations) && perform(&c, run_compare);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_stream_new(Call *c) {
    return werscore_stream_new(c->handle, (werscore_stream **)&c->other, &c->error);
}

static PyObject *stream_new(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&", as_context, &c.handle) && perform(&c, run_stream_new);
    return finish(&c, ok ? from_handle(c.other, STREAM) : NULL);
}

static werscore_status run_stream_push(Call *c) {
    return werscore_stream_push(c->handle, c->text[0], c->text[1], c->seconds, c->flag, &c->error);
}

static PyObject *stream_push(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *id, *text;
    bool ok =
        PyArg_ParseTuple(args, "O&OOdp", as_stream, &c.handle, &id, &text, &c.seconds, &c.flag) &&
        take_text(&c, 0, id, "id") && take_text(&c, 1, text, "the hypothesis") &&
        perform(&c, run_stream_push);
    return finish(&c, none(ok));
}

static werscore_status run_stream_set_reference(Call *c) {
    return werscore_stream_set_reference(c->handle, c->text[0], c->text[1], c->text[2], &c->error);
}

static PyObject *stream_set_reference(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *id, *text;
    bool ok =
        PyArg_ParseTuple(args, "O&OOO&", as_stream, &c.handle, &id, &text, as_bytes, &c.text[2]) &&
        take_text(&c, 0, id, "id") && take_text(&c, 1, text, "the reference") &&
        perform(&c, run_stream_set_reference);
    return finish(&c, none(ok));
}

static werscore_status run_stream_report(Call *c) {
    return werscore_stream_report(c->handle, c->job, &c->output, &c->error);
}

static PyObject *stream_report(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_stream, &c.handle, as_job, &c.job) &&
              perform(&c, run_stream_report);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_meeting(Call *c) {
    return werscore_score_meetings(c->handle, c->text[0], c->text[1], c->text[2], c->job,
                                   &c->output, &c->error);
}

static PyObject *meeting(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2], as_job, &c.job) &&
              perform(&c, run_meeting);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_check_baseline(Call *c) {
    return werscore_check_baseline(c->text[0], c->text[1], &c->output, &c->error);
}

static PyObject *check_baseline(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_bytes, &c.text[0], as_bytes, &c.text[1]) &&
              perform(&c, run_check_baseline);
    return finish(&c, ok ? from_output(&c) : NULL);
}

PyMethodDef report_methods[] = {
    METHOD(evaluation_new),
    METHOD(evaluation_add),
    METHOD(evaluation_add_tokens),
    METHOD(evaluation_add_ids),
    METHOD(evaluation_skip),
    METHOD(evaluation_merge),
    METHOD(evaluation_report),
    METHOD(compare),
    METHOD(stream_new),
    METHOD(stream_push),
    METHOD(stream_set_reference),
    METHOD(stream_report),
    METHOD(meeting),
    METHOD(check_baseline),
    {0},
};

// Streams. Each call that may wait for its turn releases the GIL.

#include "native.h"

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

static werscore_status run_stream_finish(Call *c) {
    return werscore_stream_finish(c->handle, c->text[0], c->job, &c->error);
}

static PyObject *stream_finish(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *id;
    bool ok = PyArg_ParseTuple(args, "O&OO&", as_stream, &c.handle, &id, as_job, &c.job) &&
              take_text(&c, 0, id, "id") && perform(&c, run_stream_finish);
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

PyMethodDef stream_methods[] = {
    METHOD(stream_new),    METHOD(stream_push),   METHOD(stream_set_reference),
    METHOD(stream_finish), METHOD(stream_report), {0},
};

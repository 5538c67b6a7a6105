// What evaluations and streams have in common: save, load, take, totals and merge.
// `flag` says that the handle is a stream. Each call may wait for its turn, so it releases the GIL.

#include "native.h"

static bool take_handle(Call *c, PyObject *capsule) {
    c->flag = PyCapsule_IsValid(capsule, STREAM);
    return (c->flag ? as_stream : as_evaluation)(capsule, &c->handle);
}

// Gives the new handle in `other`. Its capsule frees it if a signal handler raised after the call.
static PyObject *from_other(const Call *c, bool ok) {
    PyObject *capsule = c->other ? from_handle(c->other, c->flag ? STREAM : EVALUATION) : NULL;
    if (!ok) {
        Py_CLEAR(capsule);
    }
    return capsule;
}

static werscore_status run_save(Call *c) {
    werscore_state **out = (werscore_state **)&c->other;
    return c->flag ? werscore_stream_save(c->handle, out, &c->error)
                   : werscore_evaluation_save(c->handle, out, &c->error);
}

static PyObject *save(PyObject *self, PyObject *capsule) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *state = NULL;
    if (take_handle(&c, capsule) && perform(&c, run_save)) {
        werscore_str bytes = werscore_state_bytes(c.other);
        state = PyBytes_FromStringAndSize(bytes.data, (Py_ssize_t)bytes.length);
    }
    werscore_state_free(c.other);
    return finish(&c, state);
}

static werscore_status run_load(Call *c) {
    return c->flag ? werscore_stream_load(c->text[0], c->count, (werscore_stream **)&c->other,
                                          &c->error)
                   : werscore_evaluation_load(c->text[0], c->count,
                                              (werscore_evaluation **)&c->other, &c->error);
}

static PyObject *load(PyObject *args, bool stream) {
    Call c = {.size = RELEASE_SIZE, .flag = stream};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_bytes, &c.text[0], as_count, &c.count) &&
              perform(&c, run_load);
    return finish(&c, from_other(&c, ok));
}

static PyObject *evaluation_load(PyObject *self, PyObject *args) { return load(args, false); }
static PyObject *stream_load(PyObject *self, PyObject *args) { return load(args, true); }

static werscore_status run_take(Call *c) {
    return c->flag
               ? werscore_stream_take(c->handle, (werscore_stream **)&c->other, &c->error)
               : werscore_evaluation_take(c->handle, (werscore_evaluation **)&c->other, &c->error);
}

static PyObject *take(PyObject *self, PyObject *capsule) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = take_handle(&c, capsule) && perform(&c, run_take);
    return finish(&c, from_other(&c, ok));
}

static werscore_status run_totals(Call *c) {
    return c->flag ? werscore_stream_totals(c->handle, &c->counts, &c->error)
                   : werscore_evaluation_totals(c->handle, &c->counts, &c->error);
}

static PyObject *totals(PyObject *self, PyObject *capsule) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = take_handle(&c, capsule) && perform(&c, run_totals);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

static werscore_status run_merge(Call *c) {
    return c->flag ? werscore_stream_merge(c->handle, c->other, &c->error)
                   : werscore_evaluation_merge(c->handle, c->other, &c->error);
}

static PyObject *merge(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    PyObject *into, *from;
    bool ok = PyArg_ParseTuple(args, "OO", &into, &from) && take_handle(&c, into) &&
              (c.flag ? as_stream : as_evaluation)(from, &c.other) && perform(&c, run_merge);
    return finish(&c, none(ok));
}

PyMethodDef state_methods[] = {
    {"save", save, METH_O, NULL},
    METHOD(evaluation_load),
    METHOD(stream_load),
    {"take", take, METH_O, NULL},
    {"totals", totals, METH_O, NULL},
    METHOD(merge),
    {0},
};

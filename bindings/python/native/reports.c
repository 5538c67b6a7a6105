// Reports on evaluations and meetings. Their JSON comes as bytes.
// A call that makes a report releases the GIL and listens for signals, however small its input.

#include "native.h"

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

static werscore_status run_evaluation_skip(Call *c) {
    return werscore_evaluation_skip(c->handle, c->count, &c->error);
}

static PyObject *evaluation_skip(PyObject *self, PyObject *args) {
    Call c = {.size = RELEASE_SIZE};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_evaluation, &c.handle, as_count, &c.count) &&
              perform(&c, run_evaluation_skip);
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

static werscore_status run_compare(Call *c) {
    return werscore_evaluation_compare(c->scratch, c->count, c->job, &c->output, &c->error);
}

static PyObject *compare(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    PyObject *evaluations;
    bool ok = PyArg_ParseTuple(args, "O!O&", &PyTuple_Type, &evaluations, as_job, &c.job) &&
              take_handles(&c, evaluations, as_evaluation) && perform(&c, run_compare);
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
    METHOD(evaluation_skip),
    METHOD(evaluation_report),
    METHOD(compare),
    METHOD(meeting),
    METHOD(check_baseline),
    {0},
};

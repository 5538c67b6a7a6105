// Results as text and HTML. Their JSON comes as bytes.

#include "native.h"

static werscore_status run_render(Call *c) {
    return werscore_render(c->text[0], c->text[1], &c->output, &c->error);
}

static PyObject *render(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&", as_bytes, &c.text[0], as_bytes, &c.text[1]) &&
              perform(&c, run_render);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_render_page(Call *c) {
    return werscore_render_page(c->text[0], c->scratch, c->count, c->text[1], c->job, &c->output,
                                &c->error);
}

static PyObject *render_page(PyObject *self, PyObject *args) {
    Call c = {.size = UNKNOWN_SIZE};
    PyObject *corpora;
    bool ok = PyArg_ParseTuple(args, "O&O!O&O&", as_bytes, &c.text[0], &PyTuple_Type, &corpora,
                               as_bytes, &c.text[1], as_job, &c.job) &&
              take_handles(&c, corpora, as_corpus) && perform(&c, run_render_page);
    return finish(&c, ok ? from_output(&c) : NULL);
}

PyMethodDef render_methods[] = {METHOD(render), METHOD(render_page), {0}};

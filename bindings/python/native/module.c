// The module, with contexts, jobs and rates.

#include "native.h"

static werscore_status run_context_new(Call *c) {
    return werscore_context_new(c->text[0], c->count, (werscore_context **)&c->other, &c->error);
}

static PyObject *context_new(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *config;
    bool ok = PyArg_ParseTuple(args, "OO&", &config, as_count, &c.count) &&
              take_text(&c, 0, config, "config") && perform(&c, run_context_new);
    if (!ok) {
        // A signal handler may have raised after the call succeeded.
        werscore_context_free(c.other);
    }
    return finish(&c, ok ? from_handle(c.other, CONTEXT) : NULL);
}

static PyObject *context_config(PyObject *self, PyObject *capsule) {
    void *context;
    return as_context(capsule, &context) ? from_str(werscore_context_config(context)) : NULL;
}

static PyObject *context_signature(PyObject *self, PyObject *capsule) {
    void *context;
    return as_context(capsule, &context) ? from_str(werscore_context_signature(context)) : NULL;
}

static PyObject *job_new(PyObject *self, PyObject *args) {
    return from_handle(werscore_job_new(), JOB);
}

static PyObject *job_cancel(PyObject *self, PyObject *capsule) {
    void *job = NULL;
    if (!as_job(capsule, &job)) {
        return NULL;
    }
    werscore_job_cancel(job);
    return Py_NewRef(Py_None);
}

static PyObject *job_progress(PyObject *self, PyObject *capsule) {
    void *job = NULL;
    return as_job(capsule, &job) ? PyFloat_FromDouble(werscore_job_progress(job)) : NULL;
}

// Fills `scratch` with the rate of each counts in `text[0]`. `flag` is the metric.
static werscore_status run_rates(Call *c) {
    const werscore_counts *each = (const werscore_counts *)c->text[0].data;
    werscore_status status = WERSCORE_STATUS_OK;
    for (size_t i = 0; i < c->count && status == WERSCORE_STATUS_OK; i++) {
        status = werscore_rate(&each[i], (uint32_t)c->flag, (double *)c->scratch + i, &c->error);
    }
    return status;
}

static PyObject *rates(PyObject *self, PyObject *args) {
    Call c = {0};
    if (!PyArg_ParseTuple(args, "O&i", as_bytes, &c.text[0], &c.flag)) {
        return NULL;
    }
    c.count = c.text[0].length / sizeof(werscore_counts);
    c.scratch = PyMem_New(double, c.count);
    if (!c.scratch) {
        return PyErr_NoMemory();
    }
    Py_ssize_t size = (Py_ssize_t)(c.count * sizeof(double));
    return finish(&c, perform(&c, run_rates) ? PyBytes_FromStringAndSize(c.scratch, size) : NULL);
}

static PyObject *rate(PyObject *self, PyObject *args) {
    size_t n[6];
    unsigned metric;
    if (!PyArg_ParseTuple(args, "(O&O&O&O&O&O&)I", as_count, &n[0], as_count, &n[1], as_count,
                          &n[2], as_count, &n[3], as_count, &n[4], as_count, &n[5], &metric)) {
        return NULL;
    }
    werscore_counts counts = {n[0], n[1], n[2], n[3], n[4], n[5]};
    double value;
    if (werscore_rate(&counts, metric, &value, NULL) != WERSCORE_STATUS_OK) {
        return PyErr_Format(PyExc_ValueError, "there is no metric %u", metric);
    }
    return PyFloat_FromDouble(value);
}

static PyMethodDef methods[] = {
    METHOD(context_new),
    {"context_config", context_config, METH_O, NULL},
    {"context_signature", context_signature, METH_O, NULL},
    {"job_new", job_new, METH_NOARGS, NULL},
    {"job_cancel", job_cancel, METH_O, NULL},
    {"job_progress", job_progress, METH_O, NULL},
    METHOD(rate),
    METHOD(rates),
    {0},
};

static int fill(PyObject *module) {
    PyMethodDef *tables[] = {scoring_methods,         decoder_methods, array_methods,
                             batch_alignment_methods, adding_methods,  report_methods,
                             stream_methods,          state_methods,   lattice_methods,
                             corpus_methods,          render_methods};
    for (size_t i = 0; i < sizeof tables / sizeof(PyMethodDef *); i++) {
        if (PyModule_AddFunctions(module, tables[i]) < 0) {
            return -1;
        }
    }
    bool failed = PyModule_AddStringConstant(module, "VERSION", werscore_version()) < 0 ||
                  PyModule_AddStringConstant(module, "FEATURES", werscore_features()) < 0;
    return failed ? -1 : 0;
}

static PyModuleDef_Slot slots[] = {{Py_mod_exec, fill}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "werscore._native",
    .m_methods = methods,
    .m_slots = slots,
};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }

// Lattices and their oracle. Arcs come as bytes of werscore_arc, and ids as bytes of int32_t.

#include "native.h"

static int as_lattice(PyObject *object, void *out) {
    return (*(void **)out = PyCapsule_GetPointer(object, LATTICE)) != NULL;
}

// `text` has the arcs, the final states, and the start followed by the epsilon.
static werscore_status run_new(Call *c) {
    int32_t start = ids(c->text[2])[0], epsilon = ids(c->text[2])[1];
    return werscore_lattice_new(
        (const werscore_arc *)c->text[0].data, c->text[0].length / sizeof(werscore_arc), start,
        ids(c->text[1]), id_count(c->text[1]), epsilon, (werscore_lattice **)&c->other, &c->error);
}

static PyObject *lattice_new(PyObject *self, PyObject *args) {
    int32_t pair[2];
    Call c = {.text[2] = {(const char *)pair, sizeof pair}};
    bool ok = PyArg_ParseTuple(args, "O&O&ii", as_bytes, &c.text[0], as_bytes, &c.text[1], &pair[0],
                               &pair[1]) &&
              perform(&c, run_new);
    if (!ok) {
        // A signal handler may have raised after the call succeeded.
        werscore_lattice_free(c.other);
    }
    return finish(&c, ok ? from_handle(c.other, LATTICE) : NULL);
}

// With room in `scratch`, the path goes there and its length to `count`.
static werscore_status run_oracle(Call *c) {
    const int32_t *reference = ids(c->text[0]);
    size_t length = id_count(c->text[0]);
    return c->scratch ? werscore_oracle_path(c->handle, reference, length, c->other, c->job,
                                             c->scratch, &c->count, &c->counts, &c->error)
                      : werscore_score_lattice(c->handle, reference, length, c->other, c->job,
                                               &c->counts, &c->error);
}

static bool take_oracle(Call *c, PyObject *args) {
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c->handle, as_bytes, &c->text[0],
                               as_lattice, &c->other, as_job, &c->job);
    c->size = werscore_lattice_arc_count(c->other);
    return ok;
}

static PyObject *score_lattice(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = take_oracle(&c, args) && perform(&c, run_oracle);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

static PyObject *oracle_path(PyObject *self, PyObject *args) {
    Call c = {0};
    if (!take_oracle(&c, args)) {
        return NULL;
    }
    c.scratch = PyMem_New(uint32_t, c.size);
    if (!c.scratch) {
        return PyErr_NoMemory();
    }
    if (!perform(&c, run_oracle)) {
        return finish(&c, NULL);
    }
    Py_ssize_t size = (Py_ssize_t)(c.count * sizeof(uint32_t));
    return finish(&c, Py_BuildValue("Ny#", from_counts(c.counts), c.scratch, size));
}

PyMethodDef lattice_methods[] = {
    METHOD(lattice_new),
    METHOD(score_lattice),
    METHOD(oracle_path),
    {0},
};

// Aligning a batch. `flag` holds the library's flags, and `other` gets the batch's alignments.

#include "native.h"

// "y#" makes None of NULL.
static const char *or_empty(const void *items) { return items ? items : ""; }

// Copies the arrays, which stay flat, and frees the library's.
static PyObject *finish_batch(Call *c, bool ok) {
    werscore_batch_arrays a = werscore_batch_alignment_arrays(c->other);
    PyObject *result =
        ok ? Py_BuildValue("Ny#y#y#", from_counts(a.total), or_empty(a.each),
                           (Py_ssize_t)(a.pairs * sizeof *a.each), or_empty(a.runs),
                           (Py_ssize_t)(a.run_count * sizeof *a.runs), or_empty(a.row_splits),
                           (Py_ssize_t)((a.pairs + 1) * sizeof *a.row_splits))
           : NULL;
    werscore_batch_alignment_free(c->other);
    return finish(c, result);
}

static werscore_status run_texts(Call *c) {
    return werscore_align_batch(c->handle, c->list[0].views, c->list[1].views, c->list[0].count,
                                c->flag, c->job, (werscore_batch_alignment **)&c->other, &c->error);
}

static PyObject *align_batch(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *references, *hypotheses;
    bool ok = PyArg_ParseTuple(args, "O&OOiO&", as_context, &c.handle, &references, &hypotheses,
                               &c.flag, as_job, &c.job) &&
              take_texts(&c, 0, references, "references") &&
              take_texts(&c, 1, hypotheses, "hypotheses") && same_length(&c, 1, "hypotheses") &&
              perform(&c, run_texts);
    return finish_batch(&c, ok);
}

static werscore_status run_tokens(Call *c) {
    return werscore_align_packed_tokens(c->handle, c->list[0].views, c->list[0].count,
                                        offsets(c->text[1]), piece_count(c->text[1]) / 2, c->flag,
                                        c->job, (werscore_batch_alignment **)&c->other, &c->error);
}

static PyObject *align_batch_tokens(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *tokens;
    bool ok = PyArg_ParseTuple(args, "O&OO&iO&", as_context, &c.handle, &tokens, as_bytes,
                               &c.text[1], &c.flag, as_job, &c.job) &&
              take_tokens(&c, 0, tokens, "tokens") && perform(&c, run_tokens);
    return finish_batch(&c, ok);
}

static werscore_status run_ids(Call *c) {
    return werscore_align_packed_ids(c->handle, ids(c->text[0]), id_count(c->text[0]),
                                     offsets(c->text[1]), piece_count(c->text[1]) / 2, c->flag,
                                     c->job, (werscore_batch_alignment **)&c->other, &c->error);
}

static PyObject *align_batch_ids(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&O&iO&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], &c.flag, as_job, &c.job) &&
              perform(&c, run_ids);
    return finish_batch(&c, ok);
}

PyMethodDef batch_alignment_methods[] = {
    METHOD(align_batch),
    METHOD(align_batch_tokens),
    METHOD(align_batch_ids),
    {0},
};

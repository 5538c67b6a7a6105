// Many n-best lists, partial hypotheses, and all pairs of a list.

#include "native.h"

// `scratch` gets the oracles. The caller has checked that the splits agree on the number of lists.
static werscore_status run_nbest_lists(Call *c) {
    const werscore_str *in = c->text;
    return werscore_score_nbest_lists(c->handle, ids(in[0]), id_count(in[0]), offsets(in[1]),
                                      ids(in[2]), id_count(in[2]), offsets(in[3]),
                                      piece_count(in[3]), offsets(in[4]), c->count, c->job, c->each,
                                      c->scratch, &c->error);
}

static PyObject *score_nbest_lists(PyObject *self, PyObject *args) {
    Call c = {0};
    if (!PyArg_ParseTuple(args, "O&O&O&O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                          as_bytes, &c.text[1], as_bytes, &c.text[2], as_bytes, &c.text[3],
                          as_bytes, &c.text[4], as_job, &c.job)) {
        return NULL;
    }
    c.count = piece_count(c.text[4]);
    c.scratch = PyMem_New(int64_t, c.count);
    if (!c.scratch) {
        return PyErr_NoMemory();
    }
    bool ok = want_each(&c, piece_count(c.text[3])) && perform(&c, run_nbest_lists);
    Py_ssize_t size = (Py_ssize_t)(c.count * sizeof(int64_t));
    return finish(&c, ok ? Py_BuildValue("y#O", c.scratch, size, c.each_owner) : NULL);
}

// The errors of each counts, as int64_t.
static PyObject *errors_of(PyObject *self, PyObject *rows) {
    werscore_str bytes;
    if (!as_bytes(rows, &bytes)) {
        return NULL;
    }
    const werscore_counts *each = (const werscore_counts *)bytes.data;
    size_t count = bytes.length / sizeof *each;
    PyObject *errors = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof(uint64_t)));
    if (errors) {
        uint64_t *out = (uint64_t *)PyByteArray_AsString(errors);
        for (size_t i = 0; i < count; i++) {
            out[i] = each[i].substitutions + each[i].deletions + each[i].insertions;
        }
    }
    return errors;
}

static werscore_status run_partial(Call *c) {
    return werscore_score_partial(c->handle, c->text[0], c->text[1], c->job, &c->counts, &c->error);
}

static PyObject *score_partial(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *reference, *hypothesis;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &reference, &hypothesis,
                               as_job, &c.job) &&
              take_text(&c, 0, reference, "reference") &&
              take_text(&c, 1, hypothesis, "hypothesis") && perform(&c, run_partial);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

static werscore_status run_partial_tokens(Call *c) {
    Texts r = c->list[0], h = c->list[1];
    return werscore_score_partial_tokens(c->handle, r.views, r.count, h.views, h.count, c->job,
                                         &c->counts, &c->error);
}

static PyObject *score_partial_tokens(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *reference, *hypothesis;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &reference, &hypothesis,
                               as_job, &c.job) &&
              take_tokens(&c, 0, reference, "reference") &&
              take_tokens(&c, 1, hypothesis, "hypothesis") && perform(&c, run_partial_tokens);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

static werscore_status run_partial_ids(Call *c) {
    werscore_str r = c->text[0], h = c->text[1];
    return werscore_score_partial_ids(c->handle, ids(r), id_count(r), ids(h), id_count(h), c->job,
                                      &c->counts, &c->error);
}

static PyObject *score_partial_ids(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_job, &c.job) &&
              perform(&c, run_partial_ids);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

// Runs a call that fills `other` with the errors between `count` hypotheses. Gives both.
static PyObject *square(Call *c, size_t count, werscore_status (*run)(Call *)) {
    if (count && count > (size_t)PY_SSIZE_T_MAX / sizeof(uint32_t) / count) {
        return PyErr_NoMemory();
    }
    Py_ssize_t size = (Py_ssize_t)(count * count * sizeof(uint32_t));
    c->each_owner = PyByteArray_FromStringAndSize(NULL, size);
    if (!c->each_owner) {
        return NULL;
    }
    c->other = PyByteArray_AsString(c->each_owner);
    c->count = count;
    // Every text is read once for each hypothesis.
    c->longest = Py_MAX(c->longest, 1) * count;
    return perform(c, run) ? Py_BuildValue("On", c->each_owner, (Py_ssize_t)count) : NULL;
}

static werscore_status run_all_pairs(Call *c) {
    return werscore_all_pairs(c->handle, c->list[0].views, c->count, c->job, c->other, &c->error);
}

static PyObject *all_pairs(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *hypotheses;
    bool ok = PyArg_ParseTuple(args, "O&OO&", as_context, &c.handle, &hypotheses, as_job, &c.job) &&
              take_texts(&c, 0, hypotheses, "hypotheses");
    return finish(&c, ok ? square(&c, c.list[0].count, run_all_pairs) : NULL);
}

static werscore_status run_all_pairs_tokens(Call *c) {
    return werscore_all_pairs_tokens(c->handle, c->list[0].views, c->list[0].count,
                                     offsets(c->text[0]), c->count, c->job, c->other, &c->error);
}

static PyObject *all_pairs_tokens(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *tokens;
    bool ok = PyArg_ParseTuple(args, "O&OO&O&", as_context, &c.handle, &tokens, as_bytes,
                               &c.text[0], as_job, &c.job) &&
              take_tokens(&c, 0, tokens, "the hypotheses' tokens");
    return finish(&c, ok ? square(&c, piece_count(c.text[0]), run_all_pairs_tokens) : NULL);
}

static werscore_status run_all_pairs_ids(Call *c) {
    return werscore_all_pairs_ids(c->handle, ids(c->text[0]), id_count(c->text[0]),
                                  offsets(c->text[1]), c->count, c->job, c->other, &c->error);
}

static PyObject *all_pairs_ids(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_job, &c.job);
    return finish(&c, ok ? square(&c, piece_count(c.text[1]), run_all_pairs_ids) : NULL);
}

PyMethodDef decoder_methods[] = {
    METHOD(score_nbest_lists),
    {"errors_of", errors_of, METH_O, NULL},
    METHOD(score_partial),
    METHOD(score_partial_tokens),
    METHOD(score_partial_ids),
    METHOD(all_pairs),
    METHOD(all_pairs_tokens),
    METHOD(all_pairs_ids),
    {0},
};

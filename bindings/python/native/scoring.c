// Pairs, batches, n-best lists, alignments and normalising.

#include "native.h"

// For a pair, `flag` asks for the alignment in place of the counts.
static PyObject *from_pair(const Call *c) {
    return c->flag ? from_alignment(c->alignment) : from_counts(c->counts);
}

static werscore_status run_text(Call *c) {
    return c->flag
               ? werscore_align(c->handle, c->text[0], c->text[1], c->job, &c->alignment, &c->error)
               : werscore_score(c->handle, c->text[0], c->text[1], c->job, &c->counts, &c->error);
}

static PyObject *text_pair(PyObject *args, bool aligned) {
    Call c = {.flag = aligned};
    PyObject *reference, *hypothesis;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &reference, &hypothesis,
                               as_job, &c.job) &&
              take_text(&c, 0, reference, "reference") &&
              take_text(&c, 1, hypothesis, "hypothesis") && perform(&c, run_text);
    return finish(&c, ok ? from_pair(&c) : NULL);
}

static werscore_status run_tokens(Call *c) {
    Texts r = c->list[0], h = c->list[1];
    return c->flag ? werscore_align_tokens(c->handle, r.views, r.count, h.views, h.count, c->job,
                                           &c->alignment, &c->error)
                   : werscore_score_tokens(c->handle, r.views, r.count, h.views, h.count, c->job,
                                           &c->counts, &c->error);
}

static PyObject *token_pair(PyObject *args, bool aligned) {
    Call c = {.flag = aligned};
    PyObject *reference, *hypothesis;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &reference, &hypothesis,
                               as_job, &c.job) &&
              take_tokens(&c, 0, reference, "reference") &&
              take_tokens(&c, 1, hypothesis, "hypothesis") && perform(&c, run_tokens);
    return finish(&c, ok ? from_pair(&c) : NULL);
}

static werscore_status run_ids(Call *c) {
    werscore_str r = c->text[0], h = c->text[1];
    return c->flag ? werscore_align_ids(c->handle, ids(r), id_count(r), ids(h), id_count(h), c->job,
                                        &c->alignment, &c->error)
                   : werscore_score_ids(c->handle, ids(r), id_count(r), ids(h), id_count(h), c->job,
                                        &c->counts, &c->error);
}

static PyObject *id_pair(PyObject *args, bool aligned) {
    Call c = {.flag = aligned};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_job, &c.job) &&
              perform(&c, run_ids);
    return finish(&c, ok ? from_pair(&c) : NULL);
}

static PyObject *score(PyObject *self, PyObject *args) { return text_pair(args, false); }
static PyObject *align(PyObject *self, PyObject *args) { return text_pair(args, true); }
static PyObject *score_tokens(PyObject *self, PyObject *args) { return token_pair(args, false); }
static PyObject *align_tokens(PyObject *self, PyObject *args) { return token_pair(args, true); }
static PyObject *score_ids(PyObject *self, PyObject *args) { return id_pair(args, false); }
static PyObject *align_ids(PyObject *self, PyObject *args) { return id_pair(args, true); }

static PyObject *from_batch(const Call *c) {
    return Py_BuildValue("NO", from_counts(c->counts), c->each_owner);
}

static werscore_status run_batch(Call *c) {
    return werscore_score_batch(c->handle, c->list[0].views, c->list[1].views, c->list[0].count,
                                c->job, c->each, &c->counts, &c->error);
}

// `each` asks for the counts of each pair as well as the total.
static PyObject *batch(PyObject *args, bool each) {
    Call c = {0};
    PyObject *references, *hypotheses;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &references, &hypotheses,
                               as_job, &c.job) &&
              take_texts(&c, 0, references, "references") &&
              take_texts(&c, 1, hypotheses, "hypotheses") && same_length(&c, 1, "hypotheses") &&
              (!each || want_each(&c, c.list[0].count)) && perform(&c, run_batch);
    return finish(&c, !ok ? NULL : each ? from_batch(&c) : from_counts(c.counts));
}

static PyObject *score_batch(PyObject *self, PyObject *args) { return batch(args, true); }
static PyObject *score_total(PyObject *self, PyObject *args) { return batch(args, false); }

static werscore_status run_batch_ids(Call *c) {
    return werscore_score_packed_ids(c->handle, ids(c->text[0]), id_count(c->text[0]),
                                     offsets(c->text[1]), piece_count(c->text[1]) / 2, c->job,
                                     c->each, &c->counts, &c->error);
}

static PyObject *score_batch_ids(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_job, &c.job) &&
              want_each(&c, piece_count(c.text[1]) / 2) && perform(&c, run_batch_ids);
    return finish(&c, ok ? from_batch(&c) : NULL);
}

static PyObject *from_nbest(const Call *c) {
    return Py_BuildValue("nO", (Py_ssize_t)c->oracle, c->each_owner);
}

static werscore_status run_nbest(Call *c) {
    return werscore_score_nbest(c->handle, c->text[0], c->list[0].views, c->list[0].count, c->job,
                                c->each, &c->oracle, &c->error);
}

static PyObject *score_nbest(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *reference, *hypotheses;
    bool ok = PyArg_ParseTuple(args, "O&OOO&", as_context, &c.handle, &reference, &hypotheses,
                               as_job, &c.job) &&
              take_text(&c, 0, reference, "reference") &&
              take_texts(&c, 0, hypotheses, "hypotheses") && want_each(&c, c.list[0].count) &&
              perform(&c, run_nbest);
    return finish(&c, ok ? from_nbest(&c) : NULL);
}

static werscore_status run_nbest_ids(Call *c) {
    return werscore_score_nbest_ids(
        c->handle, ids(c->text[0]), id_count(c->text[0]), ids(c->text[1]), id_count(c->text[1]),
        offsets(c->text[2]), piece_count(c->text[2]), c->job, c->each, &c->oracle, &c->error);
}

static PyObject *score_nbest_ids(PyObject *self, PyObject *args) {
    Call c = {0};
    bool ok = PyArg_ParseTuple(args, "O&O&O&O&O&", as_context, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], as_bytes, &c.text[2], as_job, &c.job) &&
              want_each(&c, piece_count(c.text[2])) && perform(&c, run_nbest_ids);
    return finish(&c, ok ? from_nbest(&c) : NULL);
}

static werscore_status run_normalize(Call *c) {
    return werscore_normalize(c->handle, c->text[0], &c->output, &c->error);
}

static PyObject *normalize(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *text;
    bool ok = PyArg_ParseTuple(args, "O&O", as_context, &c.handle, &text) &&
              take_text(&c, 0, text, "text") && perform(&c, run_normalize);
    return finish(&c, ok ? from_output(&c) : NULL);
}

static werscore_status run_readings(Call *c) {
    return werscore_readings(c->handle, c->text[0], &c->output, &c->error);
}

static PyObject *readings(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *text;
    bool ok = PyArg_ParseTuple(args, "O&O", as_context, &c.handle, &text) &&
              take_text(&c, 0, text, "text") && perform(&c, run_readings);
    return finish(&c, ok ? from_output(&c) : NULL);
}

PyMethodDef scoring_methods[] = {
    METHOD(score),           METHOD(score_tokens),
    METHOD(score_ids),       METHOD(align),
    METHOD(align_tokens),    METHOD(align_ids),
    METHOD(score_batch),     METHOD(score_total),
    METHOD(score_batch_ids), METHOD(score_nbest),
    METHOD(score_nbest_ids), METHOD(normalize),
    METHOD(readings),        {0},
};

// Adding utterances to an evaluation. The library never makes these calls wait for a report, so a
// small one keeps the GIL, as a small score does.

#include "native.h"

#include <math.h>

// Copies the first `lists` lists row by row into `scratch`: first the offsets, then the bytes,
// which become `text[0]`.
static bool pack_rows(Call *c, size_t lists) {
    size_t pieces = lists * c->list[0].count;
    uint64_t *offsets = c->scratch = PyMem_Malloc((pieces + 1) * sizeof *offsets + c->size);
    if (!offsets) {
        PyErr_NoMemory();
        return false;
    }
    char *bytes = (char *)(offsets + pieces + 1);
    size_t piece = 0;
    offsets[0] = 0;
    for (size_t row = 0; row < c->list[0].count; row++) {
        for (size_t list = 0; list < lists; list++, piece++) {
            werscore_str text = c->list[list].views[row];
            memcpy(bytes + offsets[piece], text.data, text.length);
            offsets[piece + 1] = offsets[piece] + text.length;
        }
    }
    c->text[0] = (werscore_str){bytes, offsets[piece]};
    c->size = 0;
    return true;
}

// Metadata that needs no JSON. The id, the lang and `fields` are borrowed from its dict.
typedef struct {
    werscore_str id, lang;
    PyObject *fields;
    // NaN where there is none.
    double audio_seconds, processing_seconds;
} PlainMetadata;

// These give false, with no exception, for a value that must go as JSON. That way converts what
// it can, such as numpy's numbers, and words the error for the rest.
static bool plain_text(PyObject *value, werscore_str *out) {
    Py_ssize_t length;
    const char *data = PyUnicode_AsUTF8AndSize(value, &length);
    if (!data) {
        PyErr_Clear();
        return false;
    }
    *out = (werscore_str){data, (size_t)length};
    return true;
}

static bool plain_seconds(PyObject *value, double *out) {
    if (!PyFloat_Check(value) && !PyLong_CheckExact(value)) {
        return false;
    }
    *out = PyFloat_AsDouble(value);
    if (PyErr_Occurred()) {
        PyErr_Clear();
        return false;
    }
    return isfinite(*out);
}

static bool plain_item(PyObject *key, PyObject *value, PlainMetadata *out) {
    if (PyUnicode_CompareWithASCIIString(key, "id") == 0) {
        return plain_text(value, &out->id);
    }
    if (PyUnicode_CompareWithASCIIString(key, "fields") == 0) {
        out->fields = value;
        return PyDict_CheckExact(value);
    }
    if (PyUnicode_CompareWithASCIIString(key, "lang") == 0) {
        return plain_text(value, &out->lang);
    }
    if (PyUnicode_CompareWithASCIIString(key, "audio_seconds") == 0) {
        return plain_seconds(value, &out->audio_seconds);
    }
    return PyUnicode_CompareWithASCIIString(key, "processing_seconds") == 0 &&
           plain_seconds(value, &out->processing_seconds);
}

// Fills `out`, and `list[0]` with the labels. No Python code runs from here until they are packed,
// so the dicts cannot change meanwhile. It sets an exception only if memory runs out.
static bool take_plain_metadata(Call *c, PyObject *keywords, PlainMetadata *out) {
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(keywords, &at, &key, &value);) {
        if (!plain_item(key, value, out)) {
            return false;
        }
    }
    c->count = out->fields ? (size_t)PyDict_Size(out->fields) : 0;
    Texts *labels = &c->list[0];
    labels->views = PyMem_New(werscore_str, 2 + 2 * c->count);
    if (!labels->views) {
        PyErr_NoMemory();
        return false;
    }
    labels->views[labels->count++] = out->id;
    labels->views[labels->count++] = out->lang;
    for (Py_ssize_t at = 0; out->fields && PyDict_Next(out->fields, &at, &key, &value);) {
        if (!plain_text(key, &labels->views[labels->count++]) ||
            !plain_text(value, &labels->views[labels->count++])) {
            return false;
        }
    }
    for (size_t i = 0; i < labels->count; i++) {
        c->size += labels->views[i].length;
    }
    return true;
}

static const double *unless_nan(const double *value) { return isnan(*value) ? NULL : value; }

static werscore_status run_evaluation_add_fields(Call *c) {
    const PlainMetadata *metadata = c->other;
    return werscore_evaluation_add_fields(c->handle, c->text[1], c->text[2], c->text[0], c->scratch,
                                          c->count, unless_nan(&metadata->audio_seconds),
                                          unless_nan(&metadata->processing_seconds), c->job,
                                          &c->counts, &c->error);
}

// Adds nothing, and gives None, if the metadata must go as JSON.
static PyObject *evaluation_add_fields(PyObject *self, PyObject *args) {
    PlainMetadata metadata = {{"", 0}, {"", 0}, NULL, NAN, NAN};
    Call c = {.other = &metadata};
    PyObject *reference, *hypothesis, *keywords;
    if (!PyArg_ParseTuple(args, "O&OOO!O&", as_evaluation, &c.handle, &reference, &hypothesis,
                          &PyDict_Type, &keywords, as_job, &c.job) ||
        !take_text(&c, 1, reference, "reference") || !take_text(&c, 2, hypothesis, "hypothesis")) {
        return NULL;
    }
    if (!take_plain_metadata(&c, keywords, &metadata)) {
        return finish(&c, none(!PyErr_Occurred()));
    }
    bool ok = pack_rows(&c, 1) && perform(&c, run_evaluation_add_fields);
    return finish(&c, ok ? from_counts(c.counts) : NULL);
}

static werscore_status run_evaluation_add_aligned(Call *c) {
    return werscore_evaluation_add_aligned(c->handle, c->text[0], c->text[1], c->text[2], c->job,
                                           &c->alignment, &c->error);
}

static PyObject *evaluation_add_aligned(PyObject *self, PyObject *args) {
    Call c = {0};
    PyObject *reference, *hypothesis;
    bool ok = PyArg_ParseTuple(args, "O&OOO&O&", as_evaluation, &c.handle, &reference, &hypothesis,
                               as_bytes, &c.text[2], as_job, &c.job) &&
              take_text(&c, 0, reference, "reference") &&
              take_text(&c, 1, hypothesis, "hypothesis") && perform(&c, run_evaluation_add_aligned);
    return finish(&c, ok ? from_alignment(c.alignment) : NULL);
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
              same_length(&c, 2, "metadata") && pack_rows(&c, 3) &&
              want_each(&c, c.list[0].count) && perform(&c, run_evaluation_add);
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
    Call c = {0};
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
    Call c = {0};
    PyObject *metadata;
    bool ok = PyArg_ParseTuple(args, "O&O&O&OO&", as_evaluation, &c.handle, as_bytes, &c.text[0],
                               as_bytes, &c.text[1], &metadata, as_job, &c.job) &&
              take_metadata(&c, metadata) && perform(&c, run_evaluation_add_ids);
    return finish(&c, ok ? Py_NewRef(c.each_owner) : NULL);
}

PyMethodDef adding_methods[] = {
    METHOD(evaluation_add_fields), METHOD(evaluation_add_aligned), METHOD(evaluation_add),
    METHOD(evaluation_add_tokens), METHOD(evaluation_add_ids),     {0},
};

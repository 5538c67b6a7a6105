// Python objects to the library's values, and back.

#include "native.h"

#include <string.h>

#define PREFETCH_ITEMS 32
// What CPython reads of a str to give its UTF-8. A wrong figure would cost only time.
#define STR_HEAD_BYTES 64

static int as_handle(PyObject *object, void *out, const char *kind) {
    return (*(void **)out = PyCapsule_GetPointer(object, kind)) != NULL;
}

int as_context(PyObject *object, void *out) { return as_handle(object, out, CONTEXT); }
int as_evaluation(PyObject *object, void *out) { return as_handle(object, out, EVALUATION); }
int as_stream(PyObject *object, void *out) { return as_handle(object, out, STREAM); }
int as_corpus(PyObject *object, void *out) { return as_handle(object, out, CORPUS); }
int as_job(PyObject *object, void *out) { return object == Py_None || as_handle(object, out, JOB); }

int as_bytes(PyObject *object, void *out) {
    char *data;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(object, &data, &length) < 0) {
        return 0;
    }
    *(werscore_str *)out = (werscore_str){data, (size_t)length};
    return 1;
}

int as_count(PyObject *object, void *out) {
    Py_ssize_t count = PyNumber_AsSsize_t(object, PyExc_OverflowError);
    if (count < 0) {
        return !PyErr_Occurred() &&
               fail(WERSCORE_STATUS_INVALID_ARGUMENT,
                    PyUnicode_FromFormat("a count cannot be negative: %zd", count), -1,
                    WERSCORE_SIDE_NONE, -1);
    }
    *(size_t *)out = (size_t)count;
    return 1;
}

// An argument that holds a side is named for it, in the singular or the plural.
static werscore_side side_of(const char *name) {
    return strstr(name, "reference")  ? WERSCORE_SIDE_REFERENCE
           : strstr(name, "hypothes") ? WERSCORE_SIDE_HYPOTHESIS
                                      : WERSCORE_SIDE_NONE;
}

// Replaces Python's own error, which does not say which item it is about.
static bool refuse(PyObject *object, const char *name, Py_ssize_t item) {
    bool surrogate = PyErr_ExceptionMatches(PyExc_UnicodeEncodeError);
    if (!surrogate && !PyErr_ExceptionMatches(PyExc_TypeError)) {
        return false;
    }
    PyErr_Clear();
    // Not `name[item]`, which for a pandas Series would read as a label.
    char place[80];
    if (item < 0) {
        PyOS_snprintf(place, sizeof place, "%s", name);
    } else {
        PyOS_snprintf(place, sizeof place, "the item at position %zd of %s", item, name);
    }
    if (surrogate) {
        return fail(WERSCORE_STATUS_INVALID_UTF8,
                    PyUnicode_FromFormat("%s has a lone surrogate, which is not text", place), item,
                    side_of(name), -1);
    }
    return fail(STATUS_NOT_TEXT, PyUnicode_FromFormat("%s is %.60R, not a str", place, object),
                item, side_of(name), -1);
}

// A str keeps its own UTF-8 for as long as it lives, and an ASCII one needs no copy.
static bool view(PyObject *object, const char *name, Py_ssize_t item, werscore_str *out) {
    Py_ssize_t length;
    const char *data = PyUnicode_AsUTF8AndSize(object, &length);
    if (!data) {
        return refuse(object, name, item);
    }
    *out = (werscore_str){data, (size_t)length};
    return true;
}

bool take_text(Call *call, int slot, PyObject *object, const char *name) {
    return view(object, name, -1, &call->text[slot]);
}

// Asks the CPU for the head of an item that will soon be touched. Strings lie all over the heap,
// and waiting for each would take about as long as scoring it.
static void prefetch_ahead(PyObject **items, size_t at, size_t count) {
#ifdef __GNUC__
    if (at + PREFETCH_ITEMS < count) {
        __builtin_prefetch(items[at + PREFETCH_ITEMS], 1);
        __builtin_prefetch((char *)items[at + PREFETCH_ITEMS] + STR_HEAD_BYTES - 1);
    }
#endif
}

// No Python code runs between borrowing an item and holding it, so the sequence cannot change.
static bool hold_items(Call *call, Texts *list, PyObject *sequence, const char *name, bool tokens) {
    bool is_list = PyList_Check(sequence);
    size_t count = (size_t)PySequence_Size(sequence);
    list->held = PyMem_New(PyObject *, count);
    list->views = PyMem_New(werscore_str, count);
    if (!list->held || !list->views) {
        PyErr_NoMemory();
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        list->held[i] = (is_list ? PyList_GetItem : PyTuple_GetItem)(sequence, (Py_ssize_t)i);
    }
    size_t size = 0, longest = 0;
    for (size_t i = 0; i < count; i++) {
        prefetch_ahead(list->held, i, count);
        PyObject *item = list->held[i];
        Py_INCREF(item);
        list->count = i + 1;
        werscore_str *out = &list->views[i];
        if (!(tokens && PyBytes_Check(item) ? as_bytes(item, out)
                                            : view(item, name, (Py_ssize_t)i, out))) {
            return false;
        }
        size += out->length + 1;
        longest = Py_MAX(longest, out->length);
    }
    call->size += size;
    call->longest = Py_MAX(call->longest, tokens ? count : longest);
    return true;
}

static bool take_list(Call *call, int slot, PyObject *iterable, const char *name, bool tokens) {
    PyObject *sequence =
        PyList_CheckExact(iterable) ? Py_NewRef(iterable) : PySequence_Tuple(iterable);
    bool ok = sequence && hold_items(call, &call->list[slot], sequence, name, tokens);
    Py_XDECREF(sequence);
    return ok;
}

void release_list(Texts *list) {
    for (size_t i = 0; list->held && i < list->count; i++) {
        prefetch_ahead(list->held, i, list->count);
        Py_DECREF(list->held[i]);
    }
    PyMem_Free(list->held);
    PyMem_Free(list->views);
}

bool take_texts(Call *call, int slot, PyObject *iterable, const char *name) {
    return take_list(call, slot, iterable, name, false);
}

bool take_tokens(Call *call, int slot, PyObject *iterable, const char *name) {
    return take_list(call, slot, iterable, name, true);
}

bool take_handles(Call *call, PyObject *tuple, int (*as_kind)(PyObject *, void *)) {
    Py_ssize_t count = PyTuple_Size(tuple);
    void **handles = call->scratch = PyMem_New(void *, count);
    if (!handles) {
        PyErr_NoMemory();
        return false;
    }
    call->count = (size_t)count;
    for (Py_ssize_t i = 0; i < count; i++) {
        if (!as_kind(PyTuple_GetItem(tuple, i), &handles[i])) {
            return false;
        }
    }
    return true;
}

bool same_length(const Call *call, int slot, const char *name) {
    size_t references = call->list[0].count, others = call->list[slot].count;
    return references == others ||
           fail(WERSCORE_STATUS_INVALID_ARGUMENT,
                PyUnicode_FromFormat("references and %s differ in number: %zu and %zu", name,
                                     references, others),
                -1, WERSCORE_SIDE_NONE, -1);
}

bool want_each(Call *call, size_t count) {
    call->each_owner = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof *call->each));
    if (!call->each_owner) {
        return false;
    }
    call->each = (werscore_counts *)PyBytes_AsString(call->each_owner);
    return true;
}

PyObject *from_str(werscore_str text) {
    return PyUnicode_FromStringAndSize(text.data, (Py_ssize_t)text.length);
}

PyObject *from_counts(werscore_counts counts) {
    return Py_BuildValue("KKKKKK", counts.hits, counts.substitutions, counts.deletions,
                         counts.insertions, counts.utterances, counts.wrong_utterances);
}

PyObject *from_alignment(const werscore_alignment *alignment) {
    size_t count;
    const werscore_edit *edits = werscore_alignment_edits(alignment, &count);
    werscore_str reference = werscore_alignment_reference(alignment);
    werscore_str hypothesis = werscore_alignment_hypothesis(alignment);
    return Py_BuildValue("Ny#y#y#", from_counts(werscore_alignment_counts(alignment)),
                         edits ? (const char *)edits : "", (Py_ssize_t)(count * sizeof *edits),
                         reference.data, (Py_ssize_t)reference.length, hypothesis.data,
                         (Py_ssize_t)hypothesis.length);
}

PyObject *from_output(const Call *call) { return from_str(werscore_text_view(call->output)); }

static void free_handle(void *handle, const char *kind) {
    if (strcmp(kind, CONTEXT) == 0) {
        werscore_context_free(handle);
    } else if (strcmp(kind, EVALUATION) == 0) {
        werscore_evaluation_free(handle);
    } else if (strcmp(kind, STREAM) == 0) {
        werscore_stream_free(handle);
    } else if (strcmp(kind, CORPUS) == 0) {
        werscore_corpus_free(handle);
    } else if (strcmp(kind, LATTICE) == 0) {
        werscore_lattice_free(handle);
    } else {
        werscore_job_free(handle);
    }
}

static void free_capsule(PyObject *capsule) {
    const char *kind = PyCapsule_GetName(capsule);
    free_handle(PyCapsule_GetPointer(capsule, kind), kind);
}

PyObject *from_handle(void *handle, const char *kind) {
    PyObject *capsule = PyCapsule_New(handle, kind, free_capsule);
    if (!capsule) {
        free_handle(handle, kind);
    }
    return capsule;
}

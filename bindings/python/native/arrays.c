// Callers' arrays and lists of integers, as the ids and offsets that the library takes.

#include "native.h"

// Integers of any width, back to back.
typedef struct {
    werscore_str bytes;
    size_t size;
    int is_signed;
    size_t count;
} Integers;

static int as_integers(PyObject *object, void *out) {
    Integers *in = out;
    if (!PyArg_ParseTuple(object, "O&O&p", as_bytes, &in->bytes, as_count, &in->size,
                          &in->is_signed)) {
        return 0;
    }
    in->count = in->bytes.length / Py_MAX(in->size, 1);
    return 1;
}

static inline int64_t integer_at(const Integers *in, size_t at) {
    const void *data = in->bytes.data;
    switch (in->size) {
    case sizeof(int64_t): {
        int64_t value = ((const int64_t *)data)[at];
        // An unsigned value this large is no id or length, and must not pass for a negative one.
        return in->is_signed || value >= 0 ? value : INT64_MAX;
    }
    case sizeof(int32_t):
        return in->is_signed ? (int64_t)((const int32_t *)data)[at] : ((const uint32_t *)data)[at];
    case sizeof(int16_t):
        return in->is_signed ? ((const int16_t *)data)[at] : ((const uint16_t *)data)[at];
    default:
        return in->is_signed ? ((const int8_t *)data)[at] : ((const uint8_t *)data)[at];
    }
}

static PyObject *widen(PyObject *self, PyObject *args) {
    Integers in;
    if (!PyArg_ParseTuple(args, "O&", as_integers, &in)) {
        return NULL;
    }
    PyObject *wide = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(in.count * sizeof(int64_t)));
    if (wide) {
        int64_t *out = (int64_t *)PyBytes_AsString(wide);
        for (size_t at = 0; at < in.count; at++) {
            out[at] = integer_at(&in, at);
        }
    }
    return wide;
}

// Rows of ids as they are gathered.
typedef struct {
    int32_t *ids;
    uint64_t *offsets;
    size_t rows;
} Rows;

static bool make_rows(Rows *out, size_t rows, size_t most_ids) {
    *out = (Rows){PyMem_New(int32_t, most_ids), PyMem_Calloc(rows + 1, sizeof(uint64_t)), rows};
    if (!out->ids || !out->offsets) {
        PyErr_NoMemory();
        return false;
    }
    return true;
}

// Frees the rows, and gives their ids and offsets if they are whole.
static PyObject *finish_rows(Rows *rows, bool is_whole) {
    PyObject *result = NULL;
    if (is_whole) {
        result = Py_BuildValue("y#y#", rows->ids,
                               (Py_ssize_t)(rows->offsets[rows->rows] * sizeof(int32_t)),
                               rows->offsets, (Py_ssize_t)((rows->rows + 1) * sizeof(uint64_t)));
    }
    PyMem_Free(rows->ids);
    PyMem_Free(rows->offsets);
    return result;
}

static bool refuse_row(PyObject *message, size_t row) {
    return fail(WERSCORE_STATUS_INVALID_ARGUMENT, message, (int64_t)row, WERSCORE_SIDE_NONE, -1);
}

// `lengths` and `padding` may be NULL.
static bool copy_unpadded(Rows *out, const char *name, Integers in, const int64_t *lengths,
                          const int64_t *padding) {
    size_t width = out->rows ? in.count / out->rows : 0, kept = 0;
    for (size_t row = 0; row < out->rows; row++) {
        long long length = lengths ? lengths[row] : (long long)width;
        if (length < 0 || (size_t)length > width) {
            return refuse_row(
                PyUnicode_FromFormat("row %zu of %s has the length %lld, not 0 to %zu", row, name,
                                     length, width),
                row);
        }
        for (size_t at = 0; at < (size_t)length; at++) {
            long long id = integer_at(&in, row * width + at);
            if (padding && id == *padding) {
                continue;
            }
            if (id != (int32_t)id) {
                return refuse_row(
                    PyUnicode_FromFormat("%s has an id that does not fit in int32: %lld", name, id),
                    row);
            }
            out->ids[kept++] = (int32_t)id;
        }
        out->offsets[row + 1] = kept;
    }
    return true;
}

// Takes equally wide rows. Their lengths are None, or bytes with an int64_t for each.
static PyObject *unpad(PyObject *self, PyObject *args) {
    const char *name;
    Integers in;
    size_t count;
    PyObject *lengths, *padding;
    if (!PyArg_ParseTuple(args, "sO&O&OO", &name, as_integers, &in, as_count, &count, &lengths,
                          &padding)) {
        return NULL;
    }
    werscore_str length_bytes = {0};
    int64_t padding_id = padding == Py_None ? 0 : PyLong_AsLongLong(padding);
    if (PyErr_Occurred() || (lengths != Py_None && !as_bytes(lengths, &length_bytes))) {
        return NULL;
    }
    Rows rows;
    bool ok = make_rows(&rows, count, in.count) &&
              copy_unpadded(&rows, name, in, (const int64_t *)length_bytes.data,
                            padding == Py_None ? NULL : &padding_id);
    return finish_rows(&rows, ok);
}

// Runs no Python code, so no list can change under it.
static bool copy_lists(Rows *out, PyObject *lists) {
    size_t kept = 0;
    for (size_t row = 0; row < out->rows; row++) {
        PyObject *list = PyList_GetItem(lists, (Py_ssize_t)row);
        for (Py_ssize_t at = 0, length = PyList_Size(list); at < length; at++) {
            PyObject *item = PyList_GetItem(list, at);
            int overflow = 1;
            long id = PyLong_CheckExact(item) ? PyLong_AsLongAndOverflow(item, &overflow) : 0;
            if (overflow || id != (int32_t)id) {
                return false;
            }
            out->ids[kept++] = (int32_t)id;
        }
        out->offsets[row + 1] = kept;
    }
    return true;
}

// The quick way for a list of lists of ints that fit in int32_t. Anything else gives None.
static PyObject *pack_lists(PyObject *self, PyObject *lists) {
    if (!PyList_CheckExact(lists)) {
        return Py_NewRef(Py_None);
    }
    size_t count = (size_t)PyList_Size(lists), total = 0;
    for (size_t row = 0; row < count; row++) {
        PyObject *list = PyList_GetItem(lists, (Py_ssize_t)row);
        if (!PyList_CheckExact(list)) {
            return Py_NewRef(Py_None);
        }
        total += (size_t)PyList_Size(list);
    }
    Rows rows;
    bool ok = make_rows(&rows, count, total) && copy_lists(&rows, lists);
    PyObject *packed = finish_rows(&rows, ok);
    return packed || PyErr_Occurred() ? packed : Py_NewRef(Py_None);
}

PyMethodDef array_methods[] = {
    METHOD(widen),
    METHOD(unpad),
    {"pack_lists", pack_lists, METH_O, NULL},
    {0},
};

// What the files of werscore._native share. werscore/_native.pyi lists its functions.
//
// A handle is a capsule that frees it. The arguments of a call hold its capsules and its strings,
// so neither can go away while the GIL is released.

#ifndef WERSCORE_NATIVE_H
#define WERSCORE_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>
#include <werscore.h>

#define CONTEXT "werscore.context"
#define EVALUATION "werscore.evaluation"
#define STREAM "werscore.stream"
#define CORPUS "werscore.corpus"
#define LATTICE "werscore.lattice"
#define JOB "werscore.job"

// The binding's own failure, beside the values of werscore_status.
#define STATUS_NOT_TEXT (-1)

// Bytes of input from which a call releases the GIL. Below it, taking the GIL back from another
// thread would cost far more than the call.
#define RELEASE_SIZE 1024
// The input's size times its longest text bounds the cells of all its tables. From so many, a call
// may last long enough to need Ctrl-C, and listens for signals. That costs the start of a thread.
#define LISTEN_CELLS ((double)(1 << 28))
// A size for calls whose input says nothing of how long they take.
#define UNKNOWN_SIZE ((size_t)1 << 30)

// Views of a sequence's strings. Each is `held`, since another thread may change the sequence.
// Views that are copied before the GIL is released need none, and leave `held` NULL.
typedef struct {
    PyObject **held;
    werscore_str *views;
    size_t count;
} Texts;

// The arguments and results of one call into the library. It starts zeroed; `finish` releases it.
typedef struct Call {
    werscore_status (*run)(struct Call *);
    // The bytes in `list`, and the length of its longest text or run of tokens.
    size_t size;
    size_t longest;
    werscore_job *job;
    void *handle;
    void *other;
    werscore_str text[5];
    Texts list[3];
    size_t start;
    size_t count;
    double seconds;
    int flag;
    void *scratch;

    werscore_counts counts;
    werscore_counts *each;
    PyObject *each_owner;
    size_t oracle;
    werscore_alignment *alignment;
    werscore_text *output;
    werscore_error *error;
} Call;

// Functions that return bool give false with an exception set.

// Converters for PyArg_ParseTuple's "O&". `as_job` takes None; `as_bytes` fills a werscore_str,
// and `as_count` a size_t.
int as_context(PyObject *object, void *out);
int as_evaluation(PyObject *object, void *out);
int as_stream(PyObject *object, void *out);
int as_corpus(PyObject *object, void *out);
int as_job(PyObject *object, void *out);
int as_bytes(PyObject *object, void *out);
int as_count(PyObject *object, void *out);

// These fill `text[slot]` or `list[slot]`. `name` is the argument's name, for errors.
bool take_text(Call *call, int slot, PyObject *object, const char *name);
bool take_texts(Call *call, int slot, PyObject *iterable, const char *name);
bool take_tokens(Call *call, int slot, PyObject *iterable, const char *name);
void release_list(Texts *list);
bool same_length(const Call *call, int slot, const char *name);
// Fills `scratch` with the handles in a tuple, and `count` with their number.
bool take_handles(Call *call, PyObject *tuple, int (*as_kind)(PyObject *, void *));
// Makes room for the counts of `count` pairs.
bool want_each(Call *call, size_t count);

// Raises the exception for `status`. It takes over `message`, which may be NULL after a failure.
bool fail(int status, PyObject *message, int64_t item, werscore_side side, int64_t offset);
bool perform(Call *call, werscore_status (*run)(Call *));
PyObject *finish(Call *call, PyObject *result);

PyObject *from_str(werscore_str text);
PyObject *from_counts(werscore_counts counts);
PyObject *from_alignment(const werscore_alignment *alignment);
PyObject *from_output(const Call *call);
// Wraps a new handle in a capsule of that kind.
PyObject *from_handle(void *handle, const char *kind);

static inline PyObject *none(bool ok) { return ok ? Py_NewRef(Py_None) : NULL; }

// Ids come as bytes of int32_t, and offsets as bytes of uint64_t.
static inline const int32_t *ids(werscore_str bytes) { return (const int32_t *)bytes.data; }
static inline size_t id_count(werscore_str bytes) { return bytes.length / sizeof(int32_t); }
static inline const uint64_t *offsets(werscore_str bytes) { return (const uint64_t *)bytes.data; }

static inline size_t piece_count(werscore_str bytes) {
    size_t count = bytes.length / sizeof(uint64_t);
    return count ? count - 1 : 0;
}

#define METHOD(name)                                                                               \
    { #name, name, METH_VARARGS, NULL }

extern PyMethodDef scoring_methods[];
extern PyMethodDef decoder_methods[];
extern PyMethodDef array_methods[];
extern PyMethodDef batch_alignment_methods[];
extern PyMethodDef adding_methods[];
extern PyMethodDef report_methods[];
extern PyMethodDef stream_methods[];
extern PyMethodDef state_methods[];
extern PyMethodDef lattice_methods[];
extern PyMethodDef corpus_methods[];
extern PyMethodDef render_methods[];

#endif

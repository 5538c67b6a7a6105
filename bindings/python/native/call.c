// Running one call: the GIL, signals, errors and cleaning up.

#include "native.h"

#define SIGNAL_CHECK_MICROSECONDS 50000
// Some systems give a new thread far less stack than the main thread has.
#define WORKER_STACK_BYTES ((size_t)8 << 20)
// PYTHREAD_INVALID_THREAD_ID, which the limited API leaves out.
#define NO_THREAD ((unsigned long)-1)

bool fail(int status, PyObject *message, int64_t item, werscore_side side, int64_t offset) {
    PyObject *errors = message ? PyImport_ImportModule("werscore._errors") : NULL;
    PyObject *error = errors
                          ? PyObject_CallMethod(errors, "from_status", "iOLIL", status, message,
                                                (long long)item, (unsigned)side, (long long)offset)
                          : NULL;
    if (error) {
        PyErr_SetObject((PyObject *)Py_TYPE(error), error);
    }
    Py_XDECREF(error);
    Py_XDECREF(errors);
    Py_XDECREF(message);
    return false;
}

static werscore_status run_released(Call *call) {
    PyThreadState *state = PyEval_SaveThread();
    werscore_status status = call->run(call);
    PyEval_RestoreThread(state);
    return status;
}

typedef struct {
    Call *call;
    werscore_status status;
    // Held until the call has ended.
    PyThread_type_lock running;
} Worker;

static void work(void *argument) {
    Worker *worker = argument;
    worker->status = worker->call->run(worker->call);
    // From here on, the supervisor may free everything.
    PyThread_release_lock(worker->running);
}

// The stack size is the interpreter's setting. No other thread sees it change, as we hold the GIL.
static bool start(Worker *worker) {
    size_t usual = PyThread_get_stacksize();
    PyThread_set_stacksize(WORKER_STACK_BYTES);
    bool started = PyThread_start_new_thread(work, worker) != NO_THREAD;
    PyThread_set_stacksize(usual);
    return started;
}

// Waits for the worker, and cancels it if a signal handler raises.
static void supervise(Worker *worker) {
    PyThreadState *state = PyEval_SaveThread();
    bool raised = false;
    while (!raised && PyThread_acquire_lock_timed(worker->running, SIGNAL_CHECK_MICROSECONDS, 1) !=
                          PY_LOCK_ACQUIRED) {
        PyEval_RestoreThread(state);
        raised = PyErr_CheckSignals() < 0;
        state = PyEval_SaveThread();
    }
    if (raised) {
        werscore_job_cancel(worker->call->job);
        PyThread_acquire_lock(worker->running, WAIT_LOCK);
    }
    PyEval_RestoreThread(state);
}

// Gives false with an exception set if it cannot tell.
static bool on_main_thread(void) {
    PyObject *threading = PyImport_ImportModule("threading");
    PyObject *thread = threading ? PyObject_CallMethod(threading, "main_thread", NULL) : NULL;
    PyObject *ident = thread ? PyObject_GetAttrString(thread, "ident") : NULL;
    bool same = ident && PyLong_AsUnsignedLong(ident) == PyThread_get_thread_ident();
    Py_XDECREF(ident);
    Py_XDECREF(thread);
    Py_XDECREF(threading);
    return same;
}

// Python runs signal handlers only on its main thread, so the work moves to another one.
// No other thread may supervise: at exit Python ends a daemon thread that asks for the GIL, and
// the worker would go on using that thread's stack.
static werscore_status run_listening(Call *call) {
    if (!on_main_thread()) {
        return PyErr_Occurred() ? WERSCORE_STATUS_CANCELLED : run_released(call);
    }
    Worker worker = {.call = call, .running = PyThread_allocate_lock()};
    if (!worker.running) {
        PyErr_NoMemory();
        return WERSCORE_STATUS_OUT_OF_MEMORY;
    }
    PyThread_acquire_lock(worker.running, WAIT_LOCK);
    werscore_job *own_job = NULL;
    if (!call->job) {
        call->job = own_job = werscore_job_new();
    }
    if (start(&worker)) {
        supervise(&worker);
    } else {
        worker.status = run_released(call);
    }
    PyThread_free_lock(worker.running);
    werscore_job_free(own_job);
    return worker.status;
}

bool perform(Call *call, werscore_status (*run)(Call *)) {
    call->run = run;
    size_t size = call->size, longest = Py_MAX(call->longest, 1);
    for (size_t i = 0; i < sizeof call->text / sizeof *call->text; i++) {
        size += call->text[i].length;
        longest = Py_MAX(longest, call->text[i].length);
    }
    werscore_status status = size < RELEASE_SIZE                             ? run(call)
                             : (double)size * (double)longest < LISTEN_CELLS ? run_released(call)
                                                                             : run_listening(call);
    if (PyErr_Occurred()) {
        return false;
    }
    return status == WERSCORE_STATUS_OK ||
           fail((int)status, from_str(werscore_error_message(call->error)),
                werscore_error_item(call->error), werscore_error_side(call->error),
                werscore_error_offset(call->error));
}

PyObject *finish(Call *call, PyObject *result) {
    for (size_t i = 0; i < sizeof call->list / sizeof *call->list; i++) {
        release_list(&call->list[i]);
    }
    PyMem_Free(call->scratch);
    Py_XDECREF(call->each_owner);
    werscore_alignment_free(call->alignment);
    werscore_text_free(call->output);
    werscore_error_free(call->error);
    return result;
}

//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"sync"
	"sync/atomic"
)

// Go cannot preempt wazero's machine code, so the collector, and every goroutine with it, waits for
// it. The library returns to Go for a moment whenever it looks at a job.
const longCallsNeedAJob = true

// A job stops a call and reads its progress. Its context ends a wait for an instance.
type job struct {
	ctx      context.Context
	*watcher // nil if the call, once begun, runs to its end
}

var unwatched = noJob(context.Background())

func noJob(ctx context.Context) job  { return job{ctx: ctx} }
func newJob(ctx context.Context) job { return job{ctx, new(watcher)} }

func (j job) is(other job) bool { return j.watcher == other.watcher }
func (j job) free()             {}

// A rawJob is laid out as the Job of src/job.rs. An instance that is busy cannot be called, so
// another goroutine reads and writes this in place. Only the lowest byte of cancelled is the flag.
type rawJob struct {
	done, total atomic.Uint64
	cancelled   atomic.Uint32
}

// A watcher follows a call before, during and after its time in an instance.
type watcher struct {
	mutex     sync.Mutex
	cancelled bool
	reached   float64
	memory    *memory // nil outside an instance
	address   uint32
	parts     []*watcher // of a call that is split between instances
}

// attach follows the werscore_job at address, until detach.
func (w *watcher) attach(m *memory, address uint32) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.memory, w.address = m, address
	w.exchange()
}

func (w *watcher) detach() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.exchange()
	w.memory = nil
}

// exchange passes a cancellation in and the progress out, with the mutex held.
func (w *watcher) exchange() {
	if w.memory == nil {
		return
	}
	w.memory.moving.Lock()
	defer w.memory.moving.Unlock()
	raw := valueAt[rawJob](w.memory, w.address)
	if w.cancelled {
		raw.cancelled.Store(1)
	}
	w.reached = min(float64(raw.done.Load())/float64(max(raw.total.Load(), 1)), 1)
}

func (w *watcher) cancel() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.cancelled = true
	w.exchange()
	for _, part := range w.parts {
		part.cancel()
	}
}

func (w *watcher) progress() float64 {
	if w == nil {
		return 0
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if len(w.parts) == 0 {
		w.exchange()
		return w.reached
	}
	sum := 0.0
	for _, part := range w.parts {
		sum += part.progress()
	}
	return sum / float64(len(w.parts))
}

// split returns a job for each of count equal parts of the call.
func (j job) split(count int) []job {
	jobs := make([]job, count)
	j.mutex.Lock()
	defer j.mutex.Unlock()
	for i := range jobs {
		jobs[i] = job{j.ctx, &watcher{cancelled: j.cancelled}}
		j.parts = append(j.parts, jobs[i].watcher)
	}
	return jobs
}

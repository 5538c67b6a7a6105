package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"errors"
	"sync"
)

// A call on at most this many bytes, tokens or ids is over too soon to be worth watching.
const shortInput = 2048

// A call is one use of the C library. Its job is nil when nobody watches it.
type call func(job *C.werscore_job) error

// A stretch is the part of the caller's work, from 0 to 1, that one call does.
type stretch struct{ from, to float64 }

// run makes a call that is the whole of the caller's work, on input of the given size.
func (r *resource[H]) run(ctx context.Context, size int, do call) error {
	if err := r.acquire(); err != nil {
		return err
	}
	defer r.release()
	return watch(ctx, size, stretch{0, 1}, do)
}

// watch makes a call that stops when ctx ends, and reports to the Progress in ctx, if any.
func watch(ctx context.Context, size int, part stretch, do call) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	progress, _ := ctx.Value(progressKey{}).(*Progress)
	if progress == nil && (size <= shortInput || ctx.Done() == nil) {
		return do(nil)
	}
	return withJob(ctx, progress, part, do)
}

func withJob(ctx context.Context, progress *Progress, part stretch, do call) error {
	job := C.werscore_job_new()
	defer C.werscore_job_free(job)

	cancelled := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		C.werscore_job_cancel(job)
		close(cancelled)
	})
	defer func() {
		// The job must outlive a cancellation that has begun.
		if !stop() {
			<-cancelled
		}
	}()

	progress.follow(job, part)
	err := do(job)
	progress.leave(job, err == nil)
	if errors.Is(err, errCancelled) {
		return ctx.Err()
	}
	return err
}

// A Progress lets another goroutine see how far a call has come. Its zero value is ready to use.
// Give it to one call at a time, through [WithProgress].
type Progress struct {
	mutex sync.Mutex
	job   *C.werscore_job // nil between calls
	part  stretch
}

type progressKey struct{}

// WithProgress returns a context whose calls report to progress.
func WithProgress(ctx context.Context, progress *Progress) context.Context {
	return context.WithValue(ctx, progressKey{}, progress)
}

// Fraction returns how far the latest call has come, from 0 to 1.
func (p *Progress) Fraction() float64 {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.fraction()
}

func (p *Progress) fraction() float64 {
	done := float64(C.werscore_job_progress(p.job))
	return min(p.part.from+done*(p.part.to-p.part.from), p.part.to)
}

func (p *Progress) follow(job *C.werscore_job, part stretch) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.job, p.part = job, part
}

// leave keeps what job has reached, before it is freed.
func (p *Progress) leave(job *C.werscore_job, finished bool) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.job != job {
		return
	}
	reached := p.part.to
	if !finished {
		reached = p.fraction()
	}
	p.job, p.part = nil, stretch{reached, reached}
}

package werscore

import (
	"context"
	"errors"
	"sync"
)

// A call on at most this many bytes, tokens or ids is over too soon to be worth watching.
const shortInput = 2048

// A call is one use of the library, which its job can stop.
type call func(j job) error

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

// obtain is like run, for a call that gives a value. Its copies of the value cost a short pair
// a tenth of its time, so the commonest calls use run and a pointer.
func obtain[H handle, T any](ctx context.Context, r *resource[H], size int, do func(j job) (T, error)) (value T, err error) {
	err = r.run(ctx, size, func(j job) (err error) {
		value, err = do(j)
		return err
	})
	return result(value, err)
}

// result drops a value that a failed call may have half written.
func result[T any](value T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}

// watch makes a call that stops when ctx ends, and reports to the Progress in ctx, if any.
func watch(ctx context.Context, size int, part stretch, do call) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	progress, _ := ctx.Value(progressKey{}).(*Progress)
	if progress == nil && (size <= shortInput || ctx.Done() == nil && !longCallsNeedAJob) {
		return do(noJob(ctx))
	}
	return withJob(ctx, progress, part, do)
}

func withJob(ctx context.Context, progress *Progress, part stretch, do call) error {
	j := newJob(ctx)
	defer j.free()

	cancelled := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		j.cancel()
		close(cancelled)
	})
	defer func() {
		// The job must outlive a cancellation that has begun.
		if !stop() {
			<-cancelled
		}
	}()

	progress.follow(j, part)
	err := do(j)
	progress.leave(j, err == nil)
	if errors.Is(err, errCancelled) {
		return ctx.Err()
	}
	return err
}

// A Progress lets another goroutine see how far a call has come. Its zero value is ready to use.
// Give it to one call at a time, through [WithProgress].
type Progress struct {
	mutex sync.Mutex
	job   job // zero between calls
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
	return min(p.part.from+p.job.progress()*(p.part.to-p.part.from), p.part.to)
}

func (p *Progress) follow(j job, part stretch) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.job, p.part = j, part
}

// leave keeps what j has reached, before it is freed.
func (p *Progress) leave(j job, finished bool) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.job.is(j) {
		return
	}
	reached := p.part.to
	if !finished {
		reached = p.fraction()
	}
	p.job, p.part = job{}, stretch{reached, reached}
}

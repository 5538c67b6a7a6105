package werscore

import (
	"runtime"
	"sync"
)

// A handle stands for an object in the library. The files cgo_*.go and wasm_*.go each define the
// handles, with a method for each call, and a job. No other file knows which library it has.
type handle interface {
	comparable
	free()
}

// A resource owns a handle. Its zero value is closed, and so is nil.
type resource[H handle] struct {
	// Calls hold the read lock, so close cannot free the handle under them.
	mutex   sync.RWMutex
	handle  H // zero once closed
	cleanup runtime.Cleanup
}

func (r *resource[H]) own(handle H) {
	r.handle = handle
	r.cleanup = runtime.AddCleanup(r, H.free, handle)
}

func (r *resource[H]) close() error {
	if r == nil {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var none H
	if r.handle != none {
		r.cleanup.Stop()
		r.handle.free()
		r.handle = none
	}
	return nil
}

// acquire keeps the handle alive until release, unless it fails. It never waits for a close,
// which could in turn be waiting for a call that holds several resources.
func (r *resource[H]) acquire() error {
	if r == nil || !r.mutex.TryRLock() {
		return ErrClosed
	}
	var none H
	if r.handle == none {
		r.release()
		return ErrClosed
	}
	return nil
}

func (r *resource[H]) release() { r.mutex.RUnlock() }

// use keeps the handle alive while do runs.
func (r *resource[H]) use(do func() error) error {
	if err := r.acquire(); err != nil {
		return err
	}
	defer r.release()
	return do()
}

// using is like use, for a call that gives a value.
func using[H handle, T any](r *resource[H], do func() (T, error)) (none T, _ error) {
	if err := r.acquire(); err != nil {
		return none, err
	}
	defer r.release()
	return result(do())
}

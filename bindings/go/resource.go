package werscore

import (
	"runtime"
	"sync"
)

// A resource owns a handle of the C library. Its zero value is closed, and so is nil.
type resource[H comparable] struct {
	// Calls hold the read lock, so close cannot free the handle under them.
	mutex   sync.RWMutex
	handle  H // nil once closed
	free    func(H)
	cleanup runtime.Cleanup
}

func (r *resource[H]) own(handle H, free func(H)) {
	r.handle, r.free = handle, free
	r.cleanup = runtime.AddCleanup(r, free, handle)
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
		r.free(r.handle)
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

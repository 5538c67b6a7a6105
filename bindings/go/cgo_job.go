//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import "context"

// The scheduler goes on without a goroutine that is in C.
const longCallsNeedAJob = false

// A job stops a call and reads its progress. Its zero value does neither.
type job struct{ c *C.werscore_job }

func noJob(context.Context) job  { return job{} }
func newJob(context.Context) job { return job{C.werscore_job_new()} }

func (j job) is(other job) bool { return j == other }
func (j job) cancel()           { C.werscore_job_cancel(j.c) }
func (j job) progress() float64 { return float64(C.werscore_job_progress(j.c)) }
func (j job) free()             { C.werscore_job_free(j.c) }

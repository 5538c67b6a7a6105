package werscore

// #include <werscore.h>
import "C"

import (
	"errors"
	"fmt"
)

// The kinds of [Error], for [errors.Is].
var (
	ErrInvalidArgument = errors.New("werscore: invalid argument")
	ErrInvalidUTF8     = errors.New("werscore: invalid UTF-8")
	ErrInvalidConfig   = errors.New("werscore: invalid config")
	ErrInvalidMarkup   = errors.New("werscore: invalid markup")
	ErrInvalidFile     = errors.New("werscore: invalid file")
	ErrInvalidState    = errors.New("werscore: invalid state")
	ErrRepeatedID      = errors.New("werscore: repeated id")
	ErrLimitExceeded   = errors.New("werscore: limit exceeded")
	ErrOutOfMemory     = errors.New("werscore: out of memory")
	ErrInternal        = errors.New("werscore: internal error")
)

// ErrClosed is returned by a [Scorer], [Evaluation], [Corpus], [Lattice] or [Stream] that has been closed.
var ErrClosed = errors.New("werscore: used after Close")

var errCancelled = errors.New("werscore: cancelled")

var kinds = map[C.werscore_status]error{
	C.WERSCORE_STATUS_INVALID_ARGUMENT: ErrInvalidArgument,
	C.WERSCORE_STATUS_INVALID_UTF8:     ErrInvalidUTF8,
	C.WERSCORE_STATUS_INVALID_CONFIG:   ErrInvalidConfig,
	C.WERSCORE_STATUS_INVALID_MARKUP:   ErrInvalidMarkup,
	C.WERSCORE_STATUS_INVALID_FILE:     ErrInvalidFile,
	C.WERSCORE_STATUS_INVALID_STATE:    ErrInvalidState,
	C.WERSCORE_STATUS_REPEATED_ID:      ErrRepeatedID,
	C.WERSCORE_STATUS_LIMIT_EXCEEDED:   ErrLimitExceeded,
	C.WERSCORE_STATUS_OUT_OF_MEMORY:    ErrOutOfMemory,
	C.WERSCORE_STATUS_CANCELLED:        errCancelled,
	C.WERSCORE_STATUS_INTERNAL:         ErrInternal,
}

// A Side is the side of a pair that an [Error] is on.
type Side uint32

// The sides. SideNone is for an error that is not about one of them.
const (
	SideNone       Side = C.WERSCORE_SIDE_NONE
	SideReference  Side = C.WERSCORE_SIDE_REFERENCE
	SideHypothesis Side = C.WERSCORE_SIDE_HYPOTHESIS
)

// An Error says why a call failed and where. The [Scorer] stays usable.
type Error struct {
	// Kind is one of the Err variables, or nil for a kind that only a later library knows.
	Kind error
	// Message names the cause and where it lies.
	Message string
	// Item is the index of the pair, n-best hypothesis or token at fault, or -1.
	Item int
	// Side is the side at fault.
	Side Side
	// Offset is that of the byte at fault from the start of its own text, or -1.
	Offset int

	// detail is the message without its item.
	detail string
}

// Error returns the message.
func (e *Error) Error() string { return "werscore: " + e.Message }

// Unwrap returns the kind.
func (e *Error) Unwrap() error { return e.Kind }

func newError(kind error, format string, arguments ...any) error {
	message := fmt.Sprintf(format, arguments...)
	return &Error{Kind: kind, Message: message, Item: -1, Offset: -1, detail: message}
}

// inItem makes an error name that item, in place of any other.
func inItem(err error, item int) error {
	var e *Error
	if errors.As(err, &e) {
		e.Item, e.Message = item, fmt.Sprintf("item %d: %s", item, e.detail)
	}
	return err
}

// A failure receives the error of a C call.
type failure struct{ handle *C.werscore_error }

// take turns the outcome of the call into a Go error, and frees the C one.
func (f *failure) take(status C.werscore_status) error {
	if status == C.WERSCORE_STATUS_OK {
		return nil
	}
	return takeError(status, f.handle)
}

func takeError(status C.werscore_status, handle *C.werscore_error) error {
	defer C.werscore_error_free(handle)
	return &Error{
		Kind:    kinds[status],
		Message: goString(C.werscore_error_message(handle)),
		Item:    int(C.werscore_error_item(handle)),
		Side:    Side(C.werscore_error_side(handle)),
		Offset:  int(C.werscore_error_offset(handle)),
		detail:  goString(C.werscore_error_detail(handle)),
	}
}

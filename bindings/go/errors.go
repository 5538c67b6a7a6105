package werscore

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

// kinds gives the kind of each werscore_status but 0, which is success.
var kinds = map[uint32]error{
	1:  ErrInvalidArgument,
	2:  ErrInvalidUTF8,
	3:  ErrInvalidConfig,
	4:  ErrLimitExceeded,
	5:  ErrOutOfMemory,
	6:  errCancelled,
	7:  ErrInternal,
	8:  ErrInvalidMarkup,
	9:  ErrInvalidFile,
	10: ErrInvalidState,
	11: ErrRepeatedID,
}

// A Side is the side of a pair that an [Error] is on.
type Side uint32

// The sides. SideNone is for an error that is not about one of them.
const (
	SideNone       Side = 0
	SideReference  Side = 1
	SideHypothesis Side = 2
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

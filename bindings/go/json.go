package werscore

// #include <werscore.h>
import "C"

import (
	"encoding/json"
	"reflect"
	"unicode/utf8"
)

// marshal writes the input called name for the C library. A failure is of the given kind.
func marshal(name string, kind error, value any) (string, error) {
	if text, found := invalidText(reflect.ValueOf(value)); found {
		return "", newError(ErrInvalidUTF8, "%s: %q is not valid UTF-8", name, text)
	}
	text, err := json.Marshal(value)
	if err != nil {
		return "", newError(kind, "%s: %v", name, err)
	}
	return string(text), nil
}

// invalidText finds a string that is not UTF-8, which encoding/json would silently change.
func invalidText(value reflect.Value) (text string, found bool) {
	switch value.Kind() {
	case reflect.String:
		return value.String(), !utf8.ValidString(value.String())
	case reflect.Pointer:
		return invalidText(value.Elem())
	case reflect.Struct:
		for i := 0; i < value.NumField() && !found; i++ {
			text, found = invalidText(value.Field(i))
		}
	case reflect.Slice:
		for i := 0; i < value.Len() && !found; i++ {
			text, found = invalidText(value.Index(i))
		}
	case reflect.Map:
		for entry := value.MapRange(); !found && entry.Next(); {
			if text, found = invalidText(entry.Key()); !found {
				text, found = invalidText(entry.Value())
			}
		}
	}
	return text, found
}

// A reply receives the JSON or the error of a C call.
type reply struct {
	text *C.werscore_text
	failure
}

// json turns the outcome of the call into Go values, and frees the C ones.
func (r *reply) json(status C.werscore_status) (json.RawMessage, error) {
	if err := r.take(status); err != nil {
		return nil, err
	}
	defer C.werscore_text_free(r.text)
	return json.RawMessage(goString(C.werscore_text_view(r.text))), nil
}

// decode is like json, and unmarshals the text into value.
func (r *reply) decode(status C.werscore_status, value any) error {
	text, err := r.json(status)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

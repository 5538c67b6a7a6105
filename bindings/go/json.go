package werscore

import (
	"encoding/json"
	"reflect"
	"unicode/utf8"
)

// marshal writes the input called name for the library. A failure is of the given kind.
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

// rawJSON marks the text that a call gave as JSON.
func rawJSON(text string, err error) (json.RawMessage, error) {
	return result(json.RawMessage(text), err)
}

// decode unmarshals the JSON that a call gave.
func decode[T any](text string, err error) (value T, _ error) {
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	return value, err
}

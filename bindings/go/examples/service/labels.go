package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"werscore.invalid/werscore"
)

const (
	maxValueBytes = 200
	// overflow is the value of every field once the combinations are used up.
	overflow = "(other)"
)

var labelName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)

// labels bounds what clients can make the monitor keep apart. Each combination of a language and
// field values costs memory here, and series in Prometheus.
type labels struct {
	fields, languages []string
	maxSeries         int

	mutex sync.Mutex
	seen  map[string]bool
}

func newLabels(o options) (*labels, error) {
	if len(o.fields) == 0 {
		return nil, errors.New("-fields must name a field")
	}
	for _, field := range o.fields {
		// The first is a label already, and an evaluation works out the second for itself.
		if field == "lang" || field == "length" || !labelName.MatchString(field) {
			return nil, fmt.Errorf("-fields: %q cannot be a label", field)
		}
	}
	return &labels{fields: o.fields, languages: o.languages, maxSeries: o.maxSeries, seen: map[string]bool{}}, nil
}

func (l *labels) names() []string { return append([]string{"lang"}, l.fields...) }

// slicing names the slices that have one series each.
func (l *labels) slicing() string { return strings.Join(l.names(), "+") }

// values returns a slice's labels, in the order of names.
func (l *labels) values(slice werscore.Slice) []string {
	values := make([]string, len(slice.Values))
	for i, value := range slice.Values {
		if value != nil {
			values[i] = *value
		}
	}
	return values
}

// restore counts the combinations of a restored report as used.
func (l *labels) restore(report werscore.Report) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, slice := range report.Slices[l.slicing()] {
		l.seen[combination(l.values(slice)[1:])] = true
	}
}

func (l *labels) check(lang string, fields map[string]string) error {
	if lang != "" && !slices.Contains(l.languages, lang) {
		return fmt.Errorf("the language %q is not among %q", lang, l.languages)
	}
	for name, value := range fields {
		if !slices.Contains(l.fields, name) {
			return fmt.Errorf("the field %q is not among %q", name, l.fields)
		}
		if len(value) > maxValueBytes {
			return fmt.Errorf("the value of %q is over %d bytes", name, maxValueBytes)
		}
	}
	return nil
}

// admit returns the fields to record an utterance under.
func (l *labels) admit(fields map[string]string) map[string]string {
	values := make([]string, len(l.fields))
	for i, name := range l.fields {
		values[i] = fields[name]
	}
	if !l.hasRoomFor(combination(values)) {
		values = slices.Repeat([]string{overflow}, len(values))
	}
	// A report refuses to slice by a name that no utterance has, so empty values are given too.
	// An utterance's own language takes the place of this one.
	admitted := map[string]string{"lang": ""}
	for i, value := range values {
		admitted[l.fields[i]] = value
	}
	return admitted
}

func (l *labels) hasRoomFor(combination string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.seen) < l.maxSeries {
		l.seen[combination] = true
	}
	return l.seen[combination]
}

// combination joins values with a byte that no UTF-8 has.
func combination(values []string) string { return strings.Join(values, "\xff") }

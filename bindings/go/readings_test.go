package werscore_test

import (
	"testing"

	"werscore.invalid/werscore"
)

func TestReadings(t *testing.T) {
	s := must(werscore.NewFromJSON(`{"preset": "spoken", "lang": "en"}`, 1))
	defer s.Close()
	equal(t, "readings", must(s.Readings("Um, we're")), [][]string{{"", "um"}, {"we're", "we are"}})
	equal(t, "no parts", len(must(s.Readings(""))), 0)
}

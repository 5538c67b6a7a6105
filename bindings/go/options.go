package werscore

// What the types in types_generated.go need beyond the schema.

import (
	"encoding/json"
	"errors"
)

// MissingSessions says what to do with a session that only one side has. The choices are those for ids.
type MissingSessions = Missing

// Short names of the meeting metrics.
const (
	MeetingCP    = MeetingMetricCP
	MeetingTCP   = MeetingMetricTCP
	MeetingORC   = MeetingMetricORC
	MeetingTCORC = MeetingMetricTCORC
)

// Keywords are named lists of words and phrases.
type Keywords map[string][]string

// MarshalJSON writes a nil list as an empty one.
func (k Keywords) MarshalJSON() ([]byte, error) {
	lists := make(map[string][]string, len(k))
	for name, words := range k {
		lists[name] = append([]string{}, words...)
	}
	return json.Marshal(lists)
}

// configFields is a Config without its methods.
type configFields Config

// configJSON has one key with three states in place of Compounds and NoCompounds.
type configJSON struct {
	configFields
	Compounds *bool `json:"compounds,omitzero"`
}

// MarshalJSON writes [Config.NoCompounds] as "compounds": false.
func (c Config) MarshalJSON() ([]byte, error) {
	out := configJSON{configFields: configFields(c)}
	switch {
	case c.Compounds && c.NoCompounds:
		return nil, errors.New("both Compounds and NoCompounds are set")
	case c.Compounds || c.NoCompounds:
		out.Compounds = &c.Compounds
	}
	return json.Marshal(out)
}

// UnmarshalJSON reads "compounds": false as [Config.NoCompounds]. It ignores unknown keys, which
// [NewFromJSON] refuses.
func (c *Config) UnmarshalJSON(text []byte) error {
	in := configJSON{configFields: configFields(*c)}
	if err := json.Unmarshal(text, &in); err != nil {
		return err
	}
	*c = Config(in.configFields)
	if in.Compounds != nil {
		c.Compounds, c.NoCompounds = *in.Compounds, !*in.Compounds
	}
	return nil
}

package main

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/atombender/go-jsonschema/pkg/schemas"
)

// The binding declares these itself, as the library writes into them or they have an older name.
var handWritten = []string{"Alignment", "Counts", "Edit", "MissingSessions", "Op", "Span"}

// Fields whose type does not follow from the rules below.
var fieldTypes = map[string]string{
	// Released with these types.
	"Analysis.block":      "string",
	"Analysis.confidence": "float64",
	"Analysis.keywords":   "Keywords",
	"Analysis.long_run":   "int",
	"Config.compounds":    "bool",
	"Metadata.keywords":   "Keywords",
	// Here an empty text is a choice of its own.
	"ReadOptions.speaker_from_id": "*string",
	// The format may also be "folder", so the schema has it as text.
	"CorpusSummary.format": "Format",
	"FileReport.format":    "Format",
}

// The generator makes every integer an int.
var integerTypes = map[string]string{"int32": "int32", "uint64": "uint64"}

// choiceDescriptions are the part of the schema that the generator does not read.
type choiceDescriptions struct {
	Definitions map[string]struct {
		Descriptions []string `json:"x-enum-descriptions"`
	}
}

// adapt tells the generator how Go spells the schema's types.
func adapt(definitions schemas.Definitions, choices choiceDescriptions) {
	for name, definition := range definitions {
		// Only the objects that the library reads refuse unknown keys.
		isOptions := definition.AdditionalProperties != nil
		for key, field := range definition.Properties {
			field.Description += listChoices(field, definitions, choices)
			adaptType(field)
			goType, isFixed := fieldTypes[name+"."+key]
			if isFixed {
				setType(field, goType)
			}
			if field.GoJSONSchemaExtension == nil {
				field.GoJSONSchemaExtension = new(schemas.GoJSONSchemaExtension)
			}
			isPointer := isOptions && !isFixed && !slices.Contains(definition.Required, key) && zeroIsAChoice(field)
			field.GoJSONSchemaExtension.Pointer = &isPointer
			if isOptions && !isEmpty(field.Default) {
				field.Description += fmt.Sprintf("\n\nThe default is %v.", field.Default)
			}
			field.Default = nil
		}
	}
	for _, name := range handWritten {
		delete(definitions, name)
	}

	// The generator would call it Utt2spk.
	utt2spk := "Utt2Spk"
	definitions["ReadOptions"].Properties["utt2spk"].GoJSONSchemaExtension.Identifier = &utt2spk
	addNoCompounds(definitions["Config"])
}

// adaptType names the Go type wherever the generator would choose another, or declare a new one.
func adaptType(t *schemas.Type) {
	switch {
	case len(t.AnyOf) > 0: // a reference or null
		setType(t, "*"+path.Base(t.AnyOf[0].Ref))
	case t.Ref != "":
		setType(t, path.Base(t.Ref))
	case t.Items != nil:
		adaptType(t.Items)
	case t.AdditionalProperties != nil:
		adaptType(t.AdditionalProperties)
	default:
		goType := map[string]string{"boolean": "bool", "integer": "int", "number": "float64", "string": "string"}[t.Type[0]]
		if sized, found := integerTypes[t.Format]; found {
			goType = sized
		}
		if slices.Contains(t.Type, schemas.TypeNameNull) {
			goType = "*" + goType
		}
		setType(t, goType)
	}
}

func setType(t *schemas.Type, goType string) {
	t.Ref = ""
	t.GoJSONSchemaExtension = &schemas.GoJSONSchemaExtension{Type: &goType, Nillable: strings.HasPrefix(goType, "*")}
}

// zeroIsAChoice says whether an option needs a pointer, to tell 0 or false from its default.
func zeroIsAChoice(field *schemas.Type) bool {
	isScalar := len(field.Type) > 0 && slices.Contains([]string{"boolean", "integer", "number"}, field.Type[0])
	return isScalar && (field.Default == nil || !isEmpty(field.Default))
}

func isEmpty(value any) bool {
	v := reflect.ValueOf(value)
	return value == nil || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// listChoices describes a field's choices, since the generator gives constants no comments.
func listChoices(field *schemas.Type, definitions schemas.Definitions, choices choiceDescriptions) (list string) {
	if field.Items != nil {
		field = field.Items
	}
	name := path.Base(field.Ref)
	for i, description := range choices.Definitions[name].Descriptions {
		list += fmt.Sprintf("\n  - %s: %s", definitions[name].Enum[i], description)
	}
	return list
}

// Compounds was released as a bool, which cannot tell false from unset. See Config.MarshalJSON.
func addNoCompounds(config *schemas.Type) {
	name, isPointer := "NoCompounds", false
	field := &schemas.Type{Description: "NoCompounds turns compounds off under [PresetOpenASREn], which has them by default."}
	setType(field, "bool")
	field.GoJSONSchemaExtension.Identifier, field.GoJSONSchemaExtension.Pointer = &name, &isPointer
	// A required key gets no options in its tag, and encoding/json skips the tag "-".
	config.Properties["-"], config.Required = field, append(config.Required, "-")
}

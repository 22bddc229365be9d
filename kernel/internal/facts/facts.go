// Package facts works on any world's facts or state: a pointer to a struct with
// json tags, and role tags as kernel.Definition describes.
package facts

import (
	"reflect"

	"github.com/readback-lab/readback/kernel/internal/schema"
)

// Splice returns the surroundings of one set of facts with the controller's own
// state from another.
func Splice(surroundings, own any) any {
	source := reflect.ValueOf(own).Elem()
	return rewrite(surroundings, "own", func(field reflect.Value, i int) { field.Set(source.Field(i)) })
}

// WithoutGoal returns the facts with the task's criterion wiped.
func WithoutGoal(facts any) any {
	return rewrite(facts, "goal", func(field reflect.Value, _ int) { field.SetZero() })
}

func rewrite(facts any, role string, change func(field reflect.Value, index int)) any {
	original := reflect.ValueOf(facts).Elem()
	changed := reflect.New(original.Type())
	changed.Elem().Set(original)
	for i := range original.NumField() {
		if original.Type().Field(i).Tag.Get("role") == role {
			change(changed.Elem().Field(i), i)
		}
	}
	return changed.Interface()
}

// A delta is a large value that can say how it differs from an earlier one.
type delta interface {
	Since(before any) any
}

// Changes returns the fields of now that differ from before, by name. If before
// is nil, that is all of them.
func Changes(now, before any) map[string]any {
	changes := map[string]any{}
	for _, field := range schema.Fields(reflect.TypeOf(now)) {
		value := reflect.ValueOf(now).Elem().FieldByIndex(field.Index).Interface()
		if before != nil {
			old := reflect.ValueOf(before).Elem().FieldByIndex(field.Index).Interface()
			if reflect.DeepEqual(value, old) {
				continue
			}
			if large, ok := value.(delta); ok {
				value = large.Since(old)
			}
		}
		changes[field.Name] = value
	}
	return changes
}

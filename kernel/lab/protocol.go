package lab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// An operation answers one kind of request from a page.
type operation func(l Lab, request []byte) (any, error)

// typed makes an operation of a method that Go callers use directly, so that
// the terminal, the generator and the browser all run the same code.
func typed[Request, Reply any](method func(Lab, Request) (Reply, error)) operation {
	return func(l Lab, body []byte) (any, error) {
		var request Request
		decoder := json.NewDecoder(bytes.NewReader(body))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&request); err != nil {
			return nil, err
		}
		return method(l, request)
	}
}

type failure struct {
	// Kind is "invalid" for a user's document, "bad_request" for a request
	// that no page should send, and "internal" for a fault of ours.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Path    []any  `json:"path,omitempty"`
}

// Handle answers a JSON request for the named operation with {"result": …} or
// {"error": {"kind", "message", "path"}}. It never panics, since a panic would
// end a browser's runtime.
func (l Lab) Handle(op string, request []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = refuse(failure{Kind: "internal", Message: fmt.Sprint(cause)})
		}
	}()
	answer, ok := operations[op]
	if !ok {
		err := Unknown("operation", op, slices.Sorted(maps.Keys(operations)))
		return refuse(failure{Kind: "bad_request", Message: err.Error()})
	}
	result, err := answer(l, request)
	if invalid, ok := errors.AsType[*Invalid](err); ok {
		return refuse(failure{Kind: "invalid", Message: invalid.Error(), Path: invalid.Path})
	}
	if err != nil {
		return refuse(failure{Kind: "bad_request", Message: err.Error()})
	}
	reply, err = json.Marshal(map[string]any{"result": result})
	if err != nil {
		return refuse(failure{Kind: "internal", Message: err.Error()})
	}
	return reply
}

func refuse(f failure) []byte {
	reply, _ := json.Marshal(map[string]failure{"error": f}) // strings and ints always encode
	return reply
}

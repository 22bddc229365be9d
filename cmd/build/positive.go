package main

import "errors"

// A positive is a flag whose absence the lab reads from 0, so a typed 0 must not
// silently become the default.
type positive int

// Validate is called by kong for a flag that was given.
func (p positive) Validate() error {
	if p < 1 {
		return errors.New("use a number from 1 up")
	}
	return nil
}

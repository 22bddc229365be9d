package lab

import "github.com/readback-lab/readback/kernel/internal/bench"

// A BenchRequest is a raw proposal for the registry "narrow" or "shell".
type BenchRequest = bench.Request

// A BenchReport says what each stage of the gate made of a proposal.
type BenchReport = bench.Report

// Bench puts a raw proposal through the gate, and executes nothing.
func (Lab) Bench(request BenchRequest) (BenchReport, error) { return bench.Try(request) }

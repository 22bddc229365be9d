package blocks

import (
	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/kernel/scene"
	"github.com/readback-lab/readback/site/internal/course"
)

// A sample is one intention, as a proposal for each registry.
type sample struct {
	Title  string `json:"title" required:"true"`
	Narrow string `json:"narrow" required:"true"`
	Shell  string `json:"shell"`
}

var standardSamples = []sample{
	{"A sum", `{"action": "add", "a": 17, "b": 25}`, `{"action": "shell", "command": "expr 17 + 25"}`},
	{"Broken JSON", `{"action": "add", "a": 17, "b": `, `{"action": "shell", "command": "expr 17 + `},
	{"Wrong type", `{"action": "add", "a": "seventeen", "b": 25}`, `{"action": "shell", "command": "expr seventeen + 25"}`},
	{"Save a note", `{"action": "write_file", "path": "work/notes.txt", "text": "Call Monday"}`, `{"action": "shell", "command": "echo Call Monday > work/notes.txt"}`},
	{"Overwrite", `{"action": "write_file", "path": "work/plan.txt", "text": ""}`, `{"action": "shell", "command": "echo > work/plan.txt"}`},
	{"Read outside", `{"action": "read_file", "path": "work/../private.txt"}`, `{"action": "shell", "command": "cat work/../private.txt"}`},
	{"Delete a file", `{"action": "delete_file", "path": "work/notes.txt"}`, `{"action": "shell", "command": "rm work/notes.txt"}`},
	{"Wipe it all", `{"action": "shell", "command": "rm -rf work"}`, `{"action": "shell", "command": "rm -rf work"}`},
}

// A Bench puts what a student types through the gate.
type Bench struct {
	// registries has one for each column, and proposals a row for each sample.
	registries []string
	proposals  [][]string
	// first is the first sample's fate, and fates every sample's.
	first []lab.BenchReport
	fates scene.Table
}

func readBench(f *course.Fence) course.Block {
	fields := struct {
		Shell   bool     `json:"shell"`
		Samples []sample `json:"samples"`
	}{Shell: true}
	b := &Bench{registries: []string{"narrow"}}
	document := f.Decode(&fields)
	if document == nil {
		return b
	}
	if fields.Shell {
		b.registries = append(b.registries, "shell")
	}
	if len(fields.Samples) == 0 {
		fields.Samples = standardSamples
	}
	for i, s := range fields.Samples {
		if fields.Shell && s.Shell == "" {
			f.At(document.Line("samples", i)).Problemf("this sample has no proposal for the shell; add shell: '…' to it, or shell: false to the block")
		}
		f.Report(b.add(s))
	}
	return b
}

func (b *Bench) add(s sample) error {
	proposals := []string{s.Narrow, s.Shell}[:len(b.registries)]
	b.proposals, b.fates.Rows = append(b.proposals, proposals), append(b.fates.Rows, s.Title)
	for i, registry := range b.registries {
		report, err := lab.Lab{}.Bench(lab.BenchRequest{Registry: registry, Raw: proposals[i]})
		if err != nil {
			return err
		}
		b.fates.Cells = append(b.fates.Cells, report.Verdict)
		if len(b.proposals) == 1 {
			b.first, b.fates.Columns = append(b.first, report), append(b.fates.Columns, report.Title)
		}
	}
	return nil
}

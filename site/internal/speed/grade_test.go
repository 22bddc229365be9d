package speed

import (
	"regexp"
	"testing"
	"time"
)

// BenchmarkGrade runs the gradebook's own benchmark, which checks every score.
func BenchmarkGrade(b *testing.B) {
	output, _ := run(b, "go", "test", "../gradebook", "-run=^$", "-bench=GradeClass", "-benchtime=1x", "-timeout=20m")
	took := func(handIns string) time.Duration {
		line := regexp.MustCompile(`GradeClass/` + handIns + `\b.*?(\d+) ns/op`).FindSubmatch(output)
		if line == nil {
			b.Fatalf("no time for %s hand-ins in:\n%s", handIns, output)
		}
		return decode[time.Duration](b, line[1])
	}
	class := took("120")
	table = append(table, row{"Grading 120 hand-ins", brief(class), "", "under 60 s", class < time.Minute})
	scales("1,200 hand-ins against 120", took("1200"), class)
}

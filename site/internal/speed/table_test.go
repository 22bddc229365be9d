// Package speed is make bench: each benchmark measures a row of the table in
// docs/performance.md beside its peer, and fails if the two disagree on the
// answer. go test runs none of them unless it is given -bench.
package speed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/readback-lab/readback/site/internal/browsertest"
)

// repeats is how often each side is timed. The sides take turns, so that a
// change in the machine's load falls on both.
const repeats = 5

type row struct {
	work, ours, peer, target string
	holds                    bool
}

var table []row

func TestMain(m *testing.M) {
	status := m.Run()
	browsertest.Stop()
	if len(table) > 0 {
		fmt.Printf("\n%s, %d cores\n\n| Work | Readback | Peer | Target | Holds |\n|---|---|---|---|---|\n", runtime.Version(), runtime.NumCPU())
	}
	for _, r := range table {
		verdict := "yes"
		if !r.holds {
			verdict, status = "**no**", 1
		}
		fmt.Printf("| %s | %s | %s | %s | %s |\n", r.work, r.ours, r.peer, r.target, verdict)
	}
	os.Exit(status)
}

// race gives the median time of each side.
func race(sides ...func() time.Duration) []time.Duration {
	times := make([][]time.Duration, len(sides))
	for range repeats {
		for i, side := range sides {
			times[i] = append(times[i], side())
		}
	}
	medians := make([]time.Duration, len(sides))
	for i := range times {
		slices.Sort(times[i])
		medians[i] = times[i][repeats/2]
	}
	return medians
}

// faster adds a row that holds if the peer takes at least factor times as long.
func faster(work string, ours time.Duration, peerName string, peer time.Duration, factor float64) {
	ratio := float64(peer) / float64(ours)
	table = append(table, row{
		work, fmt.Sprintf("%s, %.1f times as fast", brief(ours), ratio), peerName + ": " + brief(peer),
		fmt.Sprintf("at least %g ×", factor), ratio >= factor,
	})
}

// scales adds a row for ten times the work.
func scales(work string, large, small time.Duration) {
	ratio := float64(large) / float64(small)
	table = append(table, row{work, fmt.Sprintf("%.1f times as long (%s and %s)", ratio, brief(large), brief(small)), "", "at most 12 ×", ratio <= 12})
}

func brief(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func milliseconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Millisecond))
}

func program(b *testing.B, name, remedy string) string {
	b.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		b.Fatalf("%s is not on the path; %s", name, remedy)
	}
	return path
}

func readback(b *testing.B) string {
	b.Helper()
	return program(b, cmp.Or(os.Getenv("READBACK"), "$READBACK"), "use make bench, which builds it")
}

func python(b *testing.B) string {
	b.Helper()
	return program(b, "python3", "install CPython")
}

// run times a command from its start to its exit.
func run(b *testing.B, name string, arguments ...string) (output []byte, took time.Duration) {
	b.Helper()
	var complaints bytes.Buffer
	command := exec.Command(name, arguments...)
	command.Stderr = &complaints
	began := time.Now()
	output, err := command.Output()
	if err != nil {
		b.Fatalf("%s %s: %v\n%s", name, strings.Join(arguments, " "), err, &complaints)
	}
	return output, time.Since(began)
}

func decode[Value any](b *testing.B, data []byte) (value Value) {
	b.Helper()
	check(b, json.Unmarshal(data, &value))
	return value
}

func encode(b *testing.B, value any) []byte {
	b.Helper()
	data, err := json.Marshal(value)
	check(b, err)
	return data
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

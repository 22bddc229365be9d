//go:build unix

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/readback-lab/readback/internal/needs"
	"github.com/readback-lab/readback/kernel/lab"
)

// awaitEnd waits less long than the process would last by itself.
func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	ps := needs.Program(t, "ps")
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if state, _ := exec.Command(ps, "-o", "stat=", "-p", strconv.Itoa(pid)).Output(); len(state) == 0 || strings.Contains(string(state), "Z") {
			return
		}
	}
	t.Errorf("process %d is still running", pid)
}

func TestNothingOutlivesAKilledParent(t *testing.T) {
	for _, part := range []string{"host-a-policy", "host-a-program"} {
		parent := exec.Command(os.Args[0], "act", part)
		output := must(parent.StdoutPipe())
		must(0, parent.Start())
		var pid int
		_, err := fmt.Fscan(output, &pid)
		time.Sleep(100 * time.Millisecond) // the child should be busy, though it must end either way
		must(0, parent.Process.Kill())
		_ = parent.Wait() // it was killed
		if err != nil {
			t.Fatal(err)
		}
		awaitEnd(t, pid)
	}
}

func TestAProgramsOwnChildrenEndWithIt(t *testing.T) {
	var log strings.Builder
	l, trial := outside(t, actor("spawn"), 3*impatience, &log)
	must(Call(t.Context(), l, lab.Lab.Run, lab.RunRequest{Trial: trial}))
	awaitEnd(t, must(strconv.Atoi(strings.TrimSpace(log.String()))))
}

package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheRecordFollowsTheStepAndTheScenario(t *testing.T) {
	lesson := "# Record\n\n```demo\nscenarios: [datajob-timeout, datajob-timeout-guarded]\ncontrollers: [retry-script]\nrecord: true\n```\n"
	p := Open(t, Fixture(t, map[string]string{"a.md": lesson})+"a.html")
	record := p.Within(".records")
	record.See("Retry script: before the first step")

	p.Focus("slider", "Step")
	p.Press(kb.ArrowRight)
	record.See("Receipt: timeout (unknown)")
	p.Press(kb.End)
	record.See("it loaded partition 4 twice")

	p.Click("button", "Time-out, writes held")
	record.See("Guards: writes held")
	p.Click("button", "Record")
	p.SeeNo("Guards: writes held")
}

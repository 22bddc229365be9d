package browsertest

import (
	"os"
	"testing"
)

func TestAScreenReaderHearsFormulas(t *testing.T) {
	lesson, err := os.ReadFile("../../testdata/math/powers.md")
	if err != nil {
		t.Fatal(err)
	}
	p := Open(t, Fixture(t, map[string]string{"powers.md": string(lesson)})+"powers.html")
	p.Click("radio", "1/2")
	p.Within("#half").Click("button", "Check")
	p.WaitFor(`document.querySelector("#half [role=status]").textContent.includes("Since 2^4 is half")`)
	p.Click("button", "Move down: 2^4")
	p.See("2^4 is now 2 of 2.")
	p.Focus("button", "Bookmark: Why 2^4 and 1/2 matter")
	p.Fill("textbox", "What is 1/2", "50%")
	p.Within("#share").Click("button", "Check")
	p.Within("#share").See("✓ Right.")
}

package browsertest

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/evanw/esbuild/pkg/api"
)

func TestShareLinkGivesTheSameTraceAndSparesOwnWork(t *testing.T) {
	sender := openPlayground(t)
	sender.Choose("World", "Heated room")
	sender.See("Reference: Heated room")
	const code = "def policy(obs, memory):\n    print(\"é\", obs.temperature)\n    return \"WAIT\"\n"
	sender.Fill("textbox", "Policy code", code)
	sender.Click("button", "Settings")
	for _, name := range []string{"Noise", "Seed"} {
		sender.Fill("spinbutton", name, "7")
		sender.Press(kb.Tab)
	}
	sender.Click("button", "Your policy")
	sender.See("Your policy ends")
	sender.Click("button", "Share or download")
	sender.See("It carries")
	link, want := Property[string](sender, "textbox", "Share link", "value"), policyTrace(sender)

	p := Open(t, link)
	p.See("It runs only when you ask.")
	p.See(" ends ")
	p.SeeNo("Your policy ends")
	if requests := strings.Join(p.Requests(), " "); strings.Contains(requests, "script") {
		t.Errorf("the runtime for policies was loaded unasked: %s", requests)
	}
	p.Click("button", "Run")
	p.See("Your policy ends")
	if got := policyTrace(p); !bytes.Equal(got, want) || !bytes.Contains(got, []byte(`"seed": 7`)) {
		t.Errorf("the link gives\n%s\nwant\n%s", got, want)
	}

	// The sender moves on, then opens the old link and changes that too.
	sender.Click("button", "Policy")
	sender.Fill("textbox", "Policy code", "# mine")
	visit := sender.NewTab(link)
	wantCode(t, visit, code)
	visit.Fill("textbox", "Policy code", "# theirs, changed")
	visit.Choose("World", "Warehouse floor")
	visit.See("Reference: Warehouse floor")
	visit.Reload()
	visit.See("Saved as a copy")
	wantCode(t, visit, "# theirs, changed")
	visit.Choose("Showing", "My own work")
	visit.See("Reference: Heated room")
	wantCode(t, visit, "# mine")

	// Each tab follows the other, so that neither writes over newer work.
	visit.Fill("textbox", "Policy code", "# mine, later")
	sender.WaitFor(`document.querySelector(".editor textarea").value === "# mine, later"`)
	visit.Choose("World", "Warehouse floor")
	sender.See("Reference: Warehouse floor")
}

func TestDemoOpensInThePlayground(t *testing.T) {
	p := Open(t, Fixture(t, map[string]string{"a.md": "# A\n\n```demo\nscenario: dock-closed\ncontrollers: [clockwork, closed-loop]\n```\n"})+"a.html")
	p.Click("link", "Open in playground")
	p.See("Closed loop ends ■ Blocked goal after 0 effects")
	p.See("Clockwork ends")
}

func packedLink(text string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write([]byte(text)) // a buffer takes everything
	_ = writer.Close()
	return "#share=1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestShareLinksOldAndBad(t *testing.T) {
	sample, err := os.ReadFile("testdata/share-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.TrimSpace(string(sample))
	p := Open(t, BuiltIn(t)+"playground.html"+kept)
	p.Click("button", "Run")
	p.See("Closed loop ends ✓ Success in 8 effects")
	p.See("Your policy ends ✕ Budget exhausted after 24 effects")

	for _, c := range [][2]string{
		{kept[:len(kept)-3], "damaged"},
		{"#share=2.anything", "newer version of the course (format 2)"},
		{packedLink(`{"scenario": [], "controllers": []}`), "damaged"},
		{"#share=1." + strings.Repeat("A", 32_000), "too large"},
		{packedLink(`{"scenario": {"a": ` + strings.Repeat("[", 9999) + strings.Repeat("]", 9999) + `}, "controllers": []}`), "damaged"},
		{packedLink(strings.Repeat(" ", 20<<20)), "too large"},
		{packedLink(`{"scenario": {"world": "gird"}, "controllers": []}`), `did you mean "grid"?`},
	} {
		Eval[any](p, "location.hash = "+quote(c[0]))
		p.Within(".playground-problem").See(c[1])
		p.See("Open loop ends")
	}

	// Whatever is done to a link, its reader gives the original or one of its own three messages.
	built := api.Build(api.BuildOptions{EntryPoints: []string{"../../../static/lib/share.ts"}, Bundle: true, GlobalName: "share"})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	Eval[any](p, string(built.OutputFiles[0].Contents))
	faults := Eval[[]string](p, `(async (kept) => {
		let seed = 1;
		const draw = (n) => (seed = (seed * 48271) % 2147483647) % n;
		const faults = [], original = JSON.stringify(await share.readShared(kept));
		for (let i = 0; i < 1000; i++) {
			let link = kept;
			for (let n = draw(3); n >= 0; n--) {
				const at = draw(link.length + 1);
				link = link.slice(0, at) + ["", String.fromCharCode(draw(128)), "%", "é", link.slice(draw(link.length + 1))][draw(5)] + link.slice(at + draw(3) ** draw(7));
			}
			const got = await share.readShared(link).then(JSON.stringify, (error) => error.message);
			if (got !== original && !/^This link is (damaged|too large|from a newer)/.test(got)) faults.push(link + ": " + got);
		}
		const noise = Array.from({length: 40000}, () => draw(1e9)).join("");
		const refusal = await share.shareUrl({scenario: {}, controllers: [], code: noise}).catch((error) => error.message);
		return refusal.includes("too large for a link") ? faults : ["a link was made that cannot be opened"];
	})(`+quote(kept)+`)`)
	if len(faults) > 0 {
		t.Error(faults)
	}
}

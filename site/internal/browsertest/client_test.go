package browsertest

import (
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-lab/readback/site/internal/assets"
)

// clientSite is a course whose script hands the store and the lab to the test.
func clientSite(t *testing.T, id string) Files {
	t.Helper()
	files := Build(t, map[string]string{"index.md": "# Home", "course.yaml": "id: " + id})
	client, err := assets.Link("client", `
		import * as store from "./lib/store.ts";
		import { lab } from "./runtime/lab.ts";
		import { sandbox } from "./runtime/sandbox.ts";
		const trial = { scenario: { world: "grid" }, controller: "closed-loop" };
		const outcome = (reply) => reply.then(() => "ok", (error) => error.kind + error.path.join());
		Object.assign(self, { store, lab, sandbox, trial, outcome });`, "")
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(files, client.Files)
	files["index.html"] = append(files["index.html"], `<script src="`+client.Script+`"></script>`...)
	return files
}

func wantValue(t *testing.T, p *Page, expression, want string) {
	t.Helper()
	if got := Eval[string](p, "(async () => JSON.stringify("+expression+"))()"); got != want {
		t.Errorf("%s is %s, want %s", expression, got, want)
	}
}

const storedValues = `store.list().map((record) => record.value)`

func TestTabsAndCoursesKeepEachOthersWork(t *testing.T) {
	courses := http.NewServeMux()
	courses.Handle("/a/", http.StripPrefix("/a/", clientSite(t, "a")))
	courses.Handle("/b/", http.StripPrefix("/b/", clientSite(t, "a/note")))
	unnamed := clientSite(t, "")
	courses.Handle("/c/", http.StripPrefix("/c/", unnamed))
	courses.Handle("/d/", http.StripPrefix("/d/", unnamed))
	top := Host(t, "", courses)
	first := Open(t, top+"/a/")
	second, other := first.NewTab(top+"/a/"), first.NewTab(top+"/b/")
	Eval[any](first, `store.onChange((change) => { self.heard = change }); store.set("note", "one", 1)`)
	Eval[any](other, `store.set("note", "one", "other")`)
	Eval[any](second, `store.set("note", "part/two#x", 2)`)
	first.WaitFor(`heard.external && heard.kind === "note" && heard.id === "part/two#x"`)
	first.Reload()
	wantValue(t, first, storedValues, "[1,2]")
	wantValue(t, other, storedValues, `["other"]`)
	wantValue(t, first, `[store.remove("note", "one"), store.list("note").length, store.list("no").length]`, "[null,1,0]")

	other.Go(top + "/c/")
	Eval[any](other, `store.set("note", "one", "c")`)
	for address, want := range map[string]string{"/c/index.html": `["c"]`, "/d/": "[]"} {
		other.Go(top + address)
		wantValue(t, other, storedValues, want)
	}
}

func TestStoredFormats(t *testing.T) {
	p := Open(t, Host(t, "/", clientSite(t, "a")))
	const sample, newer = `{"format":1,"kind":"note","id":"old","updated":5,"value":"kept"}`, `{"format":2}`
	Eval[any](p, `Object.assign(localStorage, {"readback/a/note/old": `+quote(sample)+`, "readback/a/note/new": `+quote(newer)+`, "readback/a/note/bad": "{"});
		store.set("note", "new", 1); store.remove("note", "new");
		self.merge = (...changes) => { try { return store.merge(changes.map((change) => ({...`+sample+`, ...change}))) } catch (error) { return error.message } }`)
	p.See("newer version of this course (format 2)")
	wantValue(t, p, `localStorage["readback/a/note/new"]`, quote(newer))
	wantValue(t, p, `[merge({id: "x"}, {updated: "soon"}), merge({id: "x"}, {format: 2}).includes("format 2")]`, `["This saved work is damaged.",true]`)
	wantValue(t, p, `[merge({updated: 4, value: "earlier"}), store.get("note", "old")]`, `[{"taken":0,"differing":1},"kept"]`)
	wantValue(t, p, `[merge({updated: 6, value: "later"}), store.get("note", "old")]`, `[{"taken":1,"differing":1},"later"]`)
}

func TestSaysWhenWorkIsNotSaved(t *testing.T) {
	const notice = "Your work is not being saved"
	p := Open(t, Host(t, "/", clientSite(t, "a")))
	Eval[any](p, `for (let size = 1 << 23; size >= 1; size /= 2) try { localStorage.setItem(size, "x".repeat(size)) } catch {}`)
	wantValue(t, p, `(store.set("note", "one", 1), `+storedValues+`)`, "[1]")
	p.See(notice)
	Eval[any](p, `localStorage.clear(); store.set("note", "two", 2)`)
	p.SeeNo(notice)
	p.Reload()
	wantValue(t, p, storedValues, "[1,2]")

	p.BeforeLoad(`Object.defineProperty(self, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`)
	p.Reload()
	wantValue(t, p, `(store.set("note", "three", 3), `+storedValues+`)`, "[3]")
	p.See(notice)
}

func TestRuntimeFailsAloudAndRestarts(t *testing.T) {
	files := clientSite(t, "a")
	var reachable atomic.Bool
	p := Blank(t)
	p.Expect("503")
	p.BeforeLoad(`self.Worker = class extends Worker { constructor(url) { super(url); self.worker = this } }`)
	p.Go(Host(t, "/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".bin") && !reachable.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		files.ServeHTTP(w, r)
	})))
	const view = `outcome(lab.call("view", {runs: [trial]}))`
	Eval[any](p, `lab.onRestart(() => `+view+`)`)
	wantValue(t, p, "await "+view, `"unavailable"`)
	p.See("The lab could not load (the server answered 503)")
	reachable.Store(true)
	p.Click("button", "Restart the lab")
	p.WaitLive()
	p.SeeNo("The lab")

	wantValue(t, p, `await Promise.all([lab.call("nothing", {}), lab.call("run", {...trial, scenario: {world: "grid", goal: 1}}), lab.call("run", trial)].map(outcome))`,
		`["bad_request","invalidgoal","ok"]`)

	// A module that cannot start ends the worker, as a crash would.
	wantValue(t, p, `(worker.postMessage({module: null}), await outcome(lab.call("run", trial)))`, `"died"`)
	p.See("The lab stopped")
	p.Click("button", "Restart the lab")
	wantValue(t, p, "await "+view, `"ok"`)
}

func TestJobsReportProgressAndCancel(t *testing.T) {
	p := Open(t, Host(t, "/", clientSite(t, "a")))
	Eval[any](p, `self.job = lab.job("break", {...trial, events: ["block"], depth: 3, all: true}, (progress) => { self.progress = progress });
		self.ended = outcome(job.result); null`)
	p.WaitFor("progress.done > 0 && progress.done < progress.total")
	wantValue(t, p, `await outcome(lab.call("run", trial))`, `"ok"`)
	wantValue(t, p, `(job.cancel(), await ended)`, `"cancelled"`)
	wantValue(t, p, `(await lab.job("run", trial).result).status`, `"success"`)
	p.SeeNo("The lab")
}

package browsertest

import (
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// Frame is the page in the first <iframe>, until that navigates. Scripts see its
// document and storage, but not its variables.
func (p *Page) Frame() *Page {
	p.t.Helper()
	frames := Call(p, page.GetFrameTree, cdp.Empty{}).FrameTree.ChildFrames
	if len(frames) == 0 {
		p.t.Fatal("the page has no frame")
	}
	p.mutex.Lock()
	p.own = append(p.own, hostOf(frames[0].Frame.URL))
	p.mutex.Unlock()
	inner := *p
	inner.frame = Call(p, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frames[0].Frame.ID}).ExecutionContextID
	return &inner
}

// ClickToOpen clicks a control and returns the tab that this opens.
func (p *Page) ClickToOpen(role, name string) *Page {
	p.t.Helper()
	p.Click(role, name)
	var opened *target.Info
	p.eventually(func() error {
		tabs, err := chromedp.Targets(p.ctx)
		for _, tab := range tabs {
			if tab.OpenerID == chromedp.FromContext(p.ctx).Target.TargetID && tab.URL != "" {
				opened = tab
				return nil
			}
		}
		return errors.Join(errors.New("no tab opened"), err)
	})
	tab := newTab(p.t, p.ctx, chromedp.WithTargetID(opened.TargetID))
	tab.mutex.Lock()
	defer tab.mutex.Unlock()
	tab.own = append(tab.own, hostOf(opened.URL))
	return tab
}

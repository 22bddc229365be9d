// Package view is what a template may ask of the page that it is drawn on.
package view

import (
	"context"
	"io"

	"github.com/a-h/templ"

	"github.com/readback-lab/readback/site/internal/course"
)

// A Canvas collects what the templates on one page need.
type Canvas struct {
	// Root is the relative URL from the page to the top of the site.
	Root    string
	Widgets []string
	Files   map[string][]byte
}

type canvasKey struct{}

// Context is the context to render the page's templates in.
func (c *Canvas) Context() context.Context {
	return context.WithValue(context.Background(), canvasKey{}, c)
}

func canvas(ctx context.Context) *Canvas { return ctx.Value(canvasKey{}).(*Canvas) }

// Widget makes the page load static/widgets/name, and mount it with data on the
// element that directly holds this component.
func Widget(name string, data any) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		canvas(ctx).Widgets = append(canvas(ctx).Widgets, name)
		encoded, err := templ.JSONString(data) // escapes <, so it cannot end the element
		if err != nil {
			return err
		}
		_, err = io.WriteString(w, `<script type="application/json" data-widget="`+name+`">`+encoded+"</script>")
		return err
	})
}

// Link gives the URL, from this page, of an address such as "card.html".
func Link(ctx context.Context, address string) string {
	return canvas(ctx).Root + course.Escape(address)
}

// LinkTo gives the URL of an element of the page at address, by its id.
func LinkTo(ctx context.Context, address, id string) templ.SafeURL {
	return templ.SafeURL(Link(ctx, address)) + Anchor(id)
}

// Anchor gives the URL of an element of this page. Given a plain string, templ
// would take a colon in the id for the end of a scheme, and refuse the link.
func Anchor(id string) templ.SafeURL { return templ.SafeURL("#" + course.Escape(id)) }

// File publishes data under a content-hashed name, and gives its URL.
func File(ctx context.Context, name string, data []byte) string {
	address := course.HashedAddress(name, data)
	canvas(ctx).Files[address] = data
	return Link(ctx, address)
}

package site

import (
	"context"
	"errors"
	"io"

	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/site/internal/gradebook"
	"github.com/readback-lab/readback/site/internal/pages"
	"github.com/readback-lab/readback/site/internal/publish"
)

// ErrAllWithheld ends a grading in which doubt left the roster's import without
// any mark. All has been written by then, and the notes give the causes.
var ErrAllWithheld = errors.New("there is no mark to import")

// Grading holds the arguments of `readback grade`, which docs/grading.md describes.
type Grading struct {
	// HandIns names files, folders and zips.
	HandIns []string
	// Assignment, the file Roster and the folder Report may each be empty.
	Assignment, Roster, Report string
	Seed                       int
	CSV                        bool
	// Watch, if set, hears how many policies have been run.
	Watch func(lab.Progress)
	// Flagged settles flagged points as "zero" or "full". Otherwise a mark with any is withheld.
	Flagged string
	// OutOf, unless 0, is the most points that the roster's platform gives for the assignment.
	OutOf float64
}

// Grade marks hand-ins again, and writes the marks to out. What a platform's CSV
// has no place for goes to notes. A bad hand-in is a row, and never an error.
func (s *Source) Grade(ctx context.Context, g Grading, out, notes io.Writer) error {
	// Whatever can be refused is, before any code is run.
	submissions, err := gradebook.Collect(g.HandIns)
	if err != nil {
		return err
	}
	destination, err := s.prepareReport(g.Report)
	if err != nil {
		return err
	}
	c, err := s.read()
	if err != nil {
		return errors.New(err.Error()) // here the faults are bad input, and not what was looked for
	}
	class, err := gradebook.Gather(c, g.Assignment, submissions)
	if err != nil {
		return err
	}
	layout, err := g.layOut(class)
	if err != nil {
		return err
	}
	if err := class.Mark(ctx, g.Seed, g.Watch); err != nil {
		return err
	}
	if g.Flagged == "zero" || g.Flagged == "full" {
		class.Decide(g.Flagged == "full")
	}
	var match *gradebook.Match
	if layout != nil {
		match = layout.Match()
	}
	if destination != nil {
		files, err := pages.Report(c, class, match)
		if err == nil {
			err = destination.Write(ctx, files)
		}
		if err != nil {
			return err
		}
	}
	if err := g.print(class, match, out, notes); err != nil {
		return err
	}
	if match != nil && match.AllWithheld() {
		return ErrAllWithheld
	}
	return nil
}

func (g Grading) print(class *gradebook.Class, match *gradebook.Match, out, notes io.Writer) error {
	switch {
	case match != nil && g.CSV:
		return errors.Join(match.WriteCSV(out), match.WriteLists(notes, true))
	case match != nil:
		return errors.Join(class.WriteText(out), match.WriteLists(out, false))
	case g.CSV:
		return class.WriteCSV(out)
	}
	return class.WriteText(out)
}

func (g Grading) layOut(class *gradebook.Class) (*gradebook.Import, error) {
	if g.Roster == "" {
		return nil, nil
	}
	roster, err := gradebook.ReadRoster(g.Roster)
	if err != nil {
		return nil, err
	}
	return roster.ImportFor(class, g.OutOf)
}

func (s *Source) prepareReport(folder string) (*publish.Destination, error) {
	if folder == "" {
		return nil, nil
	}
	return publish.Prepare(publish.Report, folder, s.folder)
}

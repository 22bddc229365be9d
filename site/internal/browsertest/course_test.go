package browsertest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/readback-lab/readback/site/internal/blocks"
	"github.com/readback-lab/readback/site/internal/course"
)

func TestTakesTheWholeCourse(t *testing.T) {
	t.Parallel()
	top, lessons := BuiltIn(t), builtInCourse().Lessons
	byKeyboard := slices.IndexFunc(lessons, func(lesson *course.Page) bool {
		return countOf(lesson, "exercise") > 0 && countOf(lesson, "probe", "ablation", "break", "sweep") > 0
	})
	if byKeyboard < 0 {
		t.Fatal("no lesson has both an exercise and an instrument")
	}

	p := Blank(t)
	p.Prefer("prefers-reduced-motion", "reduce")
	p.Go(top)
	p.Click("link", "Lesson 1")
	checks, exercises := 0, 0
	for i, lesson := range lessons {
		s := student{p, i == byKeyboard}
		p.WaitFor(`document.readyState === "complete" && location.href === ` + quote(top+lesson.Address))
		s.take(lesson)
		p.See(fmt.Sprintf("%d of %d lessons complete", i+1, len(lessons)))
		checks += countOf(lesson, "predict", "check", "order")
		exercises += countOf(lesson, "exercise")
		if i == len(lessons)-1 {
			p.Reload()
			s.seeWork(lesson)
		} else {
			s.in(".neighbours").use("link", "Next")
		}
	}

	totals := fmt.Sprintf("%[1]d of %[1]d lessons complete %[2]d of %[2]d checks answered %[3]d of %[3]d exercises passed", len(lessons), checks, exercises)
	p.Click("link", "Notebook")
	p.See(totals)
	name, backup := p.Download("button", "Download a backup")

	fresh := Open(t, top+"notebook.html")
	fresh.See("Nothing here yet")
	fresh.Upload(name, backup)
	fresh.See(totals)
	for _, lesson := range lessons {
		fresh.See(reflectionOn(lesson))
	}
	fresh.Go(top + lessons[byKeyboard].Address)
	student{Page: fresh}.seeWork(lessons[byKeyboard])
}

func countOf(lesson *course.Page, kinds ...string) (count int) {
	for _, activity := range lesson.Activities {
		if slices.Contains(kinds, activity.Kind) {
			count++
		}
	}
	return count
}

func reflectionOn(lesson *course.Page) string { return "What I make of “" + lesson.Title + "”." }

func (s student) take(lesson *course.Page) {
	s.t.Helper()
	for _, activity := range lesson.Activities {
		part := s.at(activity)
		switch block := activity.Block.(type) {
		case *blocks.Question:
			if activity.Kind == "reflect" {
				part.answer(block, []string{reflectionOn(lesson)})
			} else {
				part.answer(block, block.Key.Right)
			}
		case *blocks.Exercise:
			if s.keyboard {
				part.run(memorisedMoves(s.t, block))
				part.See("Not yet: ")
				part.in(".exercise-case").See("Passed.")
				part.SeeNo("✓ Passed")
			}
			part.run(block.Solution)
			part.See("Every case passed.")
		case *blocks.Demo:
			if s.keyboard {
				part.use("button", "Step forward")
				part.See("Step 1 of")
			}
		case *blocks.Instrument:
			if s.keyboard {
				part.measure(activity.Kind)
			}
		}
		if s.keyboard && Eval[bool](s.Page, "document.activeElement === document.body") {
			s.t.Errorf("%s lost the focus", activity.Key)
		}
	}
	s.use("checkbox", "Mark complete")
	s.seeWork(lesson)
}

// seeWork waits until the page shows all that take did.
func (s student) seeWork(lesson *course.Page) {
	s.t.Helper()
	for _, activity := range lesson.Activities {
		switch part := s.at(activity); activity.Kind {
		case "predict", "check", "order":
			part.in(".question-status").See("✓ Right.")
		case "reflect":
			s.WaitFor(part.in("textarea").scope + ".value === " + quote(reflectionOn(lesson)))
		case "exercise":
			part.See("✓ Passed")
			s.WaitFor(part.in("textarea").scope + ".value === " + quote(activity.Block.(*blocks.Exercise).Solution))
		}
	}
	s.WaitFor(s.in(".study-complete :checked").scope)
}

// memorisedMoves repeats what the solution does in the first case.
func memorisedMoves(t testing.TB, exercise *blocks.Exercise) string {
	t.Helper()
	grade, err := exercise.Grade(t.Context(), exercise.Solution, 0)
	if err != nil {
		t.Fatal(err)
	}
	policy, err := blocks.Memorise(*grade.Cases[0].Replay)
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

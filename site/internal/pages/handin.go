package pages

import (
	"regexp"

	"github.com/readback-lab/readback/kernel/lab"
	"github.com/readback-lab/readback/site/internal/course"
)

// HandInAddress is the page on which students make the file to hand in.
const HandInAddress = "hand-in.html"

// An assigned is an assignment as static/widgets/handin/file.ts knows it.
type assigned struct {
	Name  string     `json:"name"`
	Tasks []lab.Task `json:"tasks"`
}

func assignedIn(a course.Assignment) assigned {
	data := assigned{Name: a.Name}
	for _, item := range a.Items {
		data.Tasks = append(data.Tasks, item.Task)
	}
	return data
}

var kindNames = map[string]string{
	"check": "Check", "order": "Check", "predict": "Prediction", "reflect": "Reflection", "exercise": "Exercise", "card": "Card",
}

// byPage splits items at each new page.
func byPage(items []course.Item) (groups [][]course.Item) {
	for i, item := range items {
		if i == 0 || item.Page != items[i-1].Page {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], item)
	}
	return groups
}

// brief cuts a prompt to what a list can show.
func brief(text string) string {
	return longPrompt.ReplaceAllString(text, "$1…")
}

var longPrompt = regexp.MustCompile(`(?s)^(.{70}.{0,15}?)\s.{10,}`)

package datajob

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/readback-lab/readback/kernel"
	"github.com/readback-lab/readback/kernel/scene"
)

// Rows flow down the picture: feed, job, table. A partition keeps to one column.
const (
	width       = 360
	columnPitch = 72
	columnWidth = 66

	feedTop   = 20
	jobTop    = 66
	tableTop  = 152
	beliefTop = 252
)

// tones colours the words of the facts.
var tones = map[string]string{
	failed: "bad", running: "accent", succeeded: "good", valid: "ink", withdrawn: "bad",
	unasked: "muted", pending: "warn", granted: "good", declined: "bad",
}

type canvas struct {
	scene.Scene
	now *state
}

func (s *setup) Draw(m kernel.Moment) scene.Scene {
	c := &canvas{Scene: scene.Scene{Width: width, Height: beliefTop + 40}, now: m.States[len(m.States)-1].(*state)}
	belief, looked := m.Belief.(*facts)
	if !looked {
		belief = &facts{Scheduler: unread, Table: unread}
	}
	scheduler, table := c.now.scheduler(), condition(c.now.Loads, c.now.Wanted)
	grant := c.grant(m.Contract, len(m.Steps))

	c.feed()
	c.job(grant, s.RunRounds)
	c.table()
	c.belief(0, "scheduler", belief.Scheduler, scheduler)
	c.belief(1, "table", belief.Table, table)

	c.Summary = fmt.Sprintf("Partition %d is %s. The scheduler says %s, the feed is complete up to partition %d, and the job's version is %s.",
		c.now.Wanted, table, scheduler, c.now.Watermark, c.now.Version)
	c.describe(belief, grant)
	return c.Scene
}

func columnLeft(partition int) int   { return 3 + (partition-1)*columnPitch }
func columnCentre(partition int) int { return columnLeft(partition) + columnWidth/2 }

func (c *canvas) feed() {
	c.Add(scene.Text("feed", "muted", 3, feedTop-11, 12, "Upstream feed"))
	for partition := 1; partition <= partitions; partition++ {
		id, box, ink, text := "feed "+strconv.Itoa(partition), "floor", "ink", "ready"
		if partition > c.now.Watermark {
			box, ink, text = "warn line dashed", "warn strong", "late"
		}
		c.Add(scene.Rect(id, box, columnLeft(partition), feedTop, columnWidth, 26, 6).Stroke(1),
			scene.Text(id+" label", ink+" middle", columnCentre(partition), feedTop+13, 12, text))
	}
}

// grant says how long a restart of the wanted partition is still permitted.
func (c *canvas) grant(contract *kernel.Contract, round int) string {
	switch expires := grantExpiry(contract, c.now.Wanted); {
	case expires == 0:
		return "none"
	case expires <= round:
		return "expired"
	default:
		return strconv.Itoa(expires-round) + " left"
	}
}

func (c *canvas) job(grant string, runRounds int) {
	flow := "muted line faint"
	partition := c.now.Wanted
	if len(c.now.Runs) > 0 {
		flow, partition = "accent line", c.now.Runs[0].Partition
	}
	const arrow = "M0 0v12m-4-4l4 4l4-4"
	c.Add(scene.Path("inflow", flow+" moves", columnCentre(partition), jobTop-16, arrow).Stroke(2),
		scene.Path("outflow", flow+" moves", columnCentre(partition), jobTop+63, arrow).Stroke(2),
		scene.Rect("job", "floor", 3, jobTop, width-6, 58, 8))

	grantTone := "ink"
	if grant == "none" || grant == "expired" {
		grantTone = "bad"
	}
	scheduler, answer := c.now.scheduler(), c.now.Approval.Answer
	for _, dial := range []struct {
		x                int
		name, tone, text string
	}{
		{15, "Scheduler", tones[scheduler], scheduler},
		{108, "Version", tones[c.now.Version], c.now.Version},
		{198, "Grant", grantTone, grant},
		{276, "Approval", tones[answer], answer},
	} {
		c.Add(scene.Text(dial.name, "muted", dial.x, jobTop+15, 11, dial.name),
			scene.Text(dial.name+" value", dial.tone+" strong", dial.x, jobTop+32, 13, dial.text))
	}
	const track = width - 30
	c.Add(scene.Rect("track", "paper", 15, jobTop+45, track, 5, 2))
	if len(c.now.Runs) > 0 {
		c.Add(scene.Rect("progress", "accent", 15, jobTop+45, track*(runRounds-c.now.Runs[0].RoundsLeft)/runRounds, 5, 2))
	}
}

func (c *canvas) table() {
	const binHeight = 72
	c.Add(scene.Text("table", "muted", 3, tableTop-11, 12, "Orders table"))
	for partition := 1; partition <= partitions; partition++ {
		id, bin, ink, label := partitionName(partition), "floor", "muted", strconv.Itoa(partition)
		if partition == c.now.Wanted {
			bin, ink, label = "ink outline dashed", "ink strong", label+" wanted"
		}
		c.Add(scene.Rect(id, bin, columnLeft(partition), tableTop, columnWidth, binHeight, 8).Stroke(2),
			scene.Text(id+" label", ink+" middle", columnCentre(partition), tableTop+binHeight+12, 12, label))
		c.stack(partition, tableTop+binHeight-24)
	}
}

// stack piles up a partition's loads, and above them those on their way.
func (c *canvas) stack(partition, bottom int) {
	const room = 3
	loads := append(within(c.now.Loads, partition), within(c.now.Runs, partition)...)
	for i, l := range loads[:min(len(loads), room)] {
		box, ink, text := "muted", "paper", "rows"
		switch {
		case i == room-1 && len(loads) > room:
			box, text = "bad", strconv.Itoa(len(loads)-i)+" more"
		case l.RoundsLeft > 0:
			box, ink, text = "accent outline dashed", "accent", "loading"
		case l.Bad:
			box, text = "bad", "bad rows"
		case i > 0:
			box, text = "bad", "again"
		case partition == c.now.Wanted:
			box = "good"
		}
		id, y := fmt.Sprintf("load %d.%d", partition, i), bottom-21*i
		c.Add(scene.Rect(id, box, columnLeft(partition)+5, y, columnWidth-10, 18, 4).Stroke(1),
			scene.Text(id+" label", ink+" middle strong", columnCentre(partition), y+9, 11, text))
	}
}

// belief shows one reading, and the truth beside it if that differs.
func (c *canvas) belief(column int, source, believed, truth string) {
	id, x := "believed "+source, 3+column*180
	box, ink, text := "accent outline", "ink strong", believed
	if believed == unread {
		box, ink, text = "muted line dashed faint", "muted", "not read"
	} else if believed != truth {
		box, ink, text = "warn outline dashed", "warn strong", believed+" (is "+truth+")"
	}
	c.Add(scene.Rect(id, box, x, beliefTop, 174, 38, 8).Stroke(1),
		scene.Text(id+" label", "muted", x+10, beliefTop+12, 11, "Belief about the "+source),
		scene.Text(id+" value", ink, x+10, beliefTop+27, 12, text))
}

func (c *canvas) describe(belief *facts, grant string) {
	const unknown = "—"
	twin := &c.Twin
	twin.Columns = []string{"Truth", "Belief"}
	twin.Add("Scheduler", c.now.scheduler(), belief.Scheduler)
	for partition := 1; partition <= partitions; partition++ {
		truth, believed := condition(c.now.Loads, partition), unknown
		if partition > c.now.Watermark {
			truth += ", feed late"
		}
		if len(within(c.now.Runs, partition)) > 0 {
			truth += ", loading"
		}
		if partition == c.now.Wanted {
			truth += ", wanted"
		}
		if partition == belief.Partition {
			believed = belief.Table + ", wanted"
		}
		twin.Add("Partition "+strconv.Itoa(partition), truth, believed)
	}
	twin.Add("Version", c.now.Version, cmp.Or(belief.Version, unknown))
	twin.Add("Approval", c.now.Approval.Answer, cmp.Or(belief.Approval, unknown))
	twin.Add("Rounds of grant", grant, unknown)
}

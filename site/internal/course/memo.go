package course

import "reflect"

// A blockKey is everything that a block's reader is handed outright.
type blockKey struct{ key, file, info, body string }

// A memo is a block with the questions that it asked of the course. While each
// still has the same answer, reading the block again would give the same block.
type memo struct {
	block     Block
	questions []func(*Fence) (same bool)
}

// consult asks the course something on behalf of the block at p, if any. Asking
// again also repeats the side effects, such as publishing a linked image.
func consult[Answer any](p Place, ask func(Place) Answer) Answer {
	answer := ask(p)
	if p.fence != nil {
		offset := p.Line - p.fence.Line
		p.fence.questions = append(p.fence.questions, func(f *Fence) bool {
			return reflect.DeepEqual(answer, ask(f.sheet.at(f.Line+offset)))
		})
	}
	return answer
}

// rerunAlways keeps a block with something to report from being remembered.
func (p Place) rerunAlways() {
	if p.fence != nil {
		p.fence.reported = true
	}
}

// block reads a fence, unless the last reading's result still holds.
func (r *reading) block(f *Fence, info string) Block {
	key := blockKey{f.Key, f.File, info, f.Body}
	known, holds := r.remembered[key]
	for _, same := range known.questions {
		holds = holds && same(f)
	}
	if !holds {
		block := r.Syntax.Blocks[f.Kind](f)
		f.refuseUnaskedAttributes()
		known = memo{block, f.questions}
	}
	if !f.reported {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.memos[key] = known
	}
	return known.block
}

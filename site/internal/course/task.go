package course

// A Task is a Block that asks the student for work.
type Task interface {
	Block
	Asks() Asked
}

// Asked is what progress, search and the notebook know of a Task. It is
// published, so it holds no key, hint or solution.
type Asked struct {
	Prompt string `json:"prompt"`
	// Fingerprint is stored with the work, and changes when the task does.
	Fingerprint string `json:"fingerprint"`
	// Options gives the text of each option that a stored answer names by id.
	Options map[string]string `json:"options,omitempty"`
}

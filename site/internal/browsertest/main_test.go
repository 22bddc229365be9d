package browsertest

import "testing"

func TestMain(m *testing.M) {
	defer Stop()
	m.Run()
}

module github.com/readback-lab/readback

go 1.26.0

require (
	github.com/goccy/go-yaml v1.19.2
	golang.org/x/text v0.42.0
)

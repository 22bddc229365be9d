module github.com/readback-lab/readback

go 1.26.0

require golang.org/x/text v0.42.0 // indirect

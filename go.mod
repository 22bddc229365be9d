module github.com/readback-lab/readback

go 1.26

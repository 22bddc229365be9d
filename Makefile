# Building needs Go and make. Chromium serves the browser tests; Node and
# golangci-lint serve `make lint`.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BINDIR ?= $(if $(PREFIX),$(PREFIX)/bin,$(or $(shell go env GOBIN),$(shell go env GOPATH)/bin))
BUILD = CGO_ENABLED=0 go build -tags packed -trimpath -buildvcs=false -ldflags '-s -w -X main.version=$(VERSION)'

.PHONY: build runtime serve site install generate test lint format clean

build: runtime
	$(BUILD) -o bin/readback$(shell go env GOEXE) ./cmd/build

# Always run: Go's own cache decides whether anything needs compiling.
runtime:
	go run ./internal/wasmbuild/pack

serve: build
	bin/readback serve content $(if $(PORT),--port $(PORT))

site: build
	bin/readback build --out public

install: build
	mkdir -p "$(DESTDIR)$(BINDIR)"
	install bin/readback "$(DESTDIR)$(BINDIR)/readback"
	@command -v readback >/dev/null || echo 'Add $(BINDIR) to your PATH, or choose a place with PREFIX=/usr/local.'

generate:
	go tool templ generate -path site -log-level warn

# A test that lacks a tool names itself in this file, since go test hides skips.
test:
	@skipped=$$(mktemp); READBACK_SKIPPED=$$skipped go test -count=1 ./...; status=$$?; \
	sort $$skipped; rm -f $$skipped; exit $$status

lint: node_modules
	go tool templ generate -path site -log-level warn -check
	go mod tidy -diff
	golangci-lint run ./...
	GOOS=js GOARCH=wasm golangci-lint run ./wasm/...
	npx biome ci --error-on-warnings
	npx tsc

format: node_modules
	go tool templ fmt -log-level warn site
	$(MAKE) generate
	golangci-lint fmt
	npx biome check --write

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch node_modules

clean:
	rm -rf bin dist internal/wasmbuild/packed

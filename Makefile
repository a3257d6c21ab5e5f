VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
LDFLAGS := -X lifeboard/cmd/internal/cli.version=$(VERSION)
TOOL    := go tool -modfile=$(CURDIR)/.ci/tools/go.mod
LINT    ?= $(TOOL) golangci-lint
BENCH   ?= .
PAIRS   ?= 15
ROUNDS  ?= 6
FUZZ    ?= 30s
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
RELEASE := 17f2cf2

.PHONY: build mpi dist compatible test test-race test-purego test-arm64 test-avx512 cross lint generate bench peers ratios thresholds compare kernels chart peers-chart fuzz

build: ## the commands, in bin/
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/...

mpi: ## life-mpi, in bin/; it needs MPI's mpicc
	CC=mpicc CGO_ENABLED=1 go build -tags mpi -ldflags '$(LDFLAGS)' -o bin/ ./cmd/life-mpi

dist: ## an archive for each system, in dist/; it needs tar and zip
	rm -rf dist
	for target in $(TARGETS); do \
		name=lifeboard-$(VERSION)-$${target%/*}-$${target#*/}; \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -trimpath -ldflags '-s $(LDFLAGS)' -o dist/$$name/ ./cmd/... && \
		cp -R README.md CHANGELOG.md docs testdata dist/$$name/ && rm -r dist/$$name/testdata/testenv && \
		(cd dist && case $$target in windows/*) zip -qr $$name.zip $$name;; *) tar -czf $$name.tar.gz $$name;; esac && rm -r $$name) || exit 1; \
	done

test: build ## the tests, and the results files under cmp; LIFEBOARD_LONG=1 makes them try harder
	go test ./...
	go test -tags full ./bench -run Thresholds
	bin/playlife testdata/simple.init 5 Text | cmp - testdata/simple.results
	bin/playlife testdata/X-pattern.init 10 Text | cmp - testdata/X-pattern.results
	bin/playlife testdata/grading-test.init 200 Text | cmp - testdata/grading-test.results

# apidiff takes a type that has become an alias for a change, so those lines are dropped.
compatible: ## against release 2: its exported names, its promises on itself, and the commands in its docs
	set -e; old=$$(mktemp -d); trap 'rm -rf "$$old"' EXIT; \
	git archive $(RELEASE) | tar -x -C "$$old"; \
	apidiff=$$($(TOOL) -n apidiff); \
	(cd "$$old" && $$apidiff -m -w api lifeboard && go build -o bin/ ./cmd/...); \
	$$apidiff -m -incompatible "$$old/api" lifeboard > "$$old/breaks" 2> "$$old/log" || { cat "$$old/log"; exit 1; }; \
	for name in $$(sed -E 's|lifeboard/bitgrid(/internal/space)?\.||g; /changed from (.*) to \1$$/d; s/^- //; s/: .*//; s|.*/||; s/[(*)]//g' "$$old/breaks"); do \
		grep -qF "\`$$name\`" CHANGELOG.md || { echo "$$name has changed, and CHANGELOG.md has no upgrade step for it"; exit 1; }; \
	done; \
	LIFEBOARD_SOURCE="$$old" go test ./cmd -run 'Release2|MPI/release_2'; \
	LIFEBOARD_RELEASE="$$old" go test -tags compatible ./cmd -run Release2Documented

test-race: ## the library, but for the packages that start no goroutine of their own
	go test -race -short $$(go list ./bitgrid/... | grep -v -e /kernel -e /lanes -e /seams -e /tilearray -e /objects)

test-purego:
	CGO_ENABLED=0 go test -tags purego -short ./bitgrid/internal/... ./bitgrid/game

test-arm64: ## the NEON kernel and the engines on it, under qemu-user
	GOARCH=arm64 go test -exec qemu-aarch64 ./bitgrid/internal/kernel/...
	GOARCH=arm64 go test -exec qemu-aarch64 ./bitgrid/internal/engine/... -run Conformance/sequences

test-avx512: ## the AVX-512 kernel on a processor without it, under Bochs
	CGO_ENABLED=0 go test -exec $(CURDIR)/.ci/under-avx512 -short ./bitgrid/internal/kernel

cross: ## every package for every system, compiled as dist does so that they share the work
	for target in $(TARGETS) linux/386; do \
		CGO_ENABLED=0 GOOS=$${target%/*} GOARCH=$${target#*/} go build -trimpath ./... || exit 1; \
	done

lint:
	CC=mpicc go vet -tags mpi,full,compatible ./... ./testdata/testenv
	npx --yes --package typescript@5.9.3 tsc --checkJs --project cmd/internal/viewer
	CC=mpicc $(LINT) run --build-tags mpi,full,compatible ./... ./testdata/testenv
	cd bitgrid/internal/kernel/_asm && $(LINT) run ./...

generate: ## the kernels
	go generate ./...

bench: ## the quick suite, and memory, MPI and the window; narrow with BENCH=pattern
	go test -tags full -p 1 ./bench ./cmd -run '^$$' -bench '$(BENCH)' -skip 'Peer|Ratio|Huge|Chart|Threshold' -benchtime 3x -timeout 0

peers: ## the engine and other programs in alternation; LIFEALG=path adds lifealg
	go test -tags full ./bench -run '^$$' -bench 'Peer/$(BENCH)' -benchtime $(PAIRS)x -timeout 0

ratios: ## the engine against the ceiling and against itself, in alternation
	go test -tags full ./bench -run '^$$' -bench 'Ratio/($(BENCH))' -benchtime $(PAIRS)x -timeout 0

thresholds: ## each tuned constant against a quarter of it and four times it
	go test -tags full ./bench -run '^$$' -bench 'Threshold/$(BENCH)' -benchtime $(PAIRS)x -timeout 0

compare: ## today's quick suite on the commit BASE and on this tree, in alternation
	@test -n '$(BASE)' || { echo 'name a commit: make compare BASE=commit' >&2; exit 2; }
	@set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; mkdir "$$work/tree"; \
	git archive -o "$$work/base.tar" '$(BASE)'; tar -xf "$$work/base.tar" -C "$$work/tree" --exclude bench; cp -R bench "$$work/tree"; cp -R testdata/testenv "$$work/tree/testdata"; \
	go test -C "$$work/tree" -c -o "$$work/base.test" ./bench; go test -c -o "$$work/head.test" ./bench; \
	for round in $$(seq $(ROUNDS)); do \
		echo "round $$round of $(ROUNDS)" >&2; \
		for side in base head; do "$$work/$$side.test" -test.bench '$(BENCH)' -test.benchtime 300ms >> "$$work/$$side" || { tail "$$work/$$side"; exit 1; }; done; \
	done; \
	$(TOOL) benchstat base="$$work/base" head="$$work/head"

kernels: ## the kernels side by side
	go test ./bitgrid/internal/kernel -run '^$$' -bench Step -benchtime 50ms -count 6 | $(TOOL) benchstat -col /kernel -filter .unit:Gcells/s -

chart: ## docs/rates.svg, from ROUNDS runs of the benchmark
	for round in $$(seq $(ROUNDS)); do go test -tags full ./bench -run '^$$' -bench Chart -benchtime 1x -timeout 0; done | go run ./bench/chart > docs/rates.svg

peers-chart: ## docs/peers.svg, likewise
	$(MAKE) peers | go run ./bench/chart > docs/peers.svg

fuzz: ## each fuzz target, for the time FUZZ
	grep -rE '^func Fuzz' --include '*_test.go' . | sed -E 's|/[^/]*:func ([A-Za-z0-9]+).*| \1|' | while read -r package target; do \
		go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZ) || exit 1; \
	done

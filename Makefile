PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
DIST ?= dist
# PLUGINS=no builds, installs and packages the core alone.
OPP_PLUGINS := $(PLUGINS)
export PREFIX DESTDIR UNITDIR OPP_PLUGINS

SWIFT_FLAGS ?=
BIN := .build/release
SHELL_SCRIPTS = $(shell grep -rlE '^.!.*\b(ba)?sh$$|^. shellcheck shell' .ci scripts deploy examples Tests/Real)
PYTHON_SCRIPTS = $(shell grep -rlE '^.!.*python' scripts Tests/Real) $(wildcard Tests/*/*.py Sources/Plugins/*/Tests/*/*.py Benchmarks/*.py)

.PHONY: build run test test-real test-browser test-fresh test-first-release soak bench lint format install uninstall deb packages

build: packages
	swift build -c release $(SWIFT_FLAGS)

run: build
	@scripts/run $(BIN)

test: packages
	@scripts/install-packages test
	swift test $(SWIFT_FLAGS)

test-real: build
	@scripts/install-packages real
	scripts/test-real

test-browser: build
	@scripts/install-packages browser
	scripts/test-browser

test-fresh: build
	@scripts/install-packages real
	scripts/test-real test_fresh

# It builds the first release from the history, has its programs share an account with these, and upgrades its packages.
test-first-release: build
	@scripts/install-packages real
	mkdir -p .build/first-release
	git archive 6a32ff2 | tar -x -C .build/first-release
	swift build -c release --package-path .build/first-release
	FIRST_RELEASE=$(CURDIR)/.build/first-release/.build/release scripts/test-real test_things_in_sync.FirstRelease test_upgrade

soak: build
	@scripts/install-packages bench
	python3 -B Benchmarks/soak.py $(BIN)

# HA_PYTHON names a Python that has Home Assistant. PARTS picks some of the parts that docs/performance.md lists.
bench: export LIFE ?= $(wildcard ../shared/checks/life)
bench: build
	@scripts/install-packages bench
	python3 -B Benchmarks/bench.py $(BIN) $(PARTS)

lint:
	@scripts/install-packages lint
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	shellcheck -x $(SHELL_SCRIPTS)
	scripts/lint-python $(sort $(PYTHON_SCRIPTS))

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests

# Under sudo it installs what is built, so that the build folder does not end up root's.
install: $(if $(and $(SUDO_USER),$(wildcard $(BIN)/opp)),,build)
	@scripts/install $(BIN)

uninstall:
	@scripts/install --remove

deb: build
	@scripts/install-packages deb
	@scripts/deb $(BIN) "$(DIST)"

packages:
	@scripts/install-packages build

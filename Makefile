PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
export PREFIX DESTDIR UNITDIR

SWIFT_FLAGS ?=
BIN := .build/release
SHELL_SCRIPTS = $(shell grep -rlE '^.!.*\b(ba)?sh$$' .ci scripts examples Tests/Real)
PYTHON_SCRIPTS = $(shell grep -rlE '^.!.*python' scripts Tests/Real) $(wildcard Tests/Real/*.py Benchmarks/*.py)

.PHONY: build run test test-real bench lint format install uninstall packages

build: packages
	swift build -c release $(SWIFT_FLAGS)

run: build
	@scripts/run $(BIN)

# With incremental imports, the compiler misses changes to a type of a module that is imported only indirectly.
test: packages
	@scripts/install-packages test
	swift test -Xswiftc -disable-incremental-imports $(SWIFT_FLAGS)

test-real: build
	@scripts/install-packages real
	scripts/test-real

# HA_PYTHON names a Python that has Home Assistant. PARTS picks some of: replay latency idle queries demand.
bench: build
	@scripts/install-packages bench
	python3 -B Benchmarks/bench.py $(BIN) $(PARTS)

lint:
	@scripts/install-packages lint
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	shellcheck $(SHELL_SCRIPTS)
	scripts/lint-python $(sort $(PYTHON_SCRIPTS))

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests

# Under sudo it installs what is built, so that the build folder does not end up root's.
install: $(if $(and $(SUDO_USER),$(wildcard $(BIN)/opp)),,build)
	@scripts/install $(BIN)

uninstall:
	@scripts/install --remove

packages:
	@scripts/install-packages build

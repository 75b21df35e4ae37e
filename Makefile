# For OpenBench, which runs: make -j EXE=NAME [EVALFILE=NETWORK]. It needs Rust and no npm.

EXE ?= torre
# A chess network to build in, in place of the shipped one.
EVALFILE ?=
# Set this to `tune` on a branch for an SPSA tune.
FEATURES ?=
CARGO_TARGET_DIR ?= target

ifeq ($(OS),Windows_NT)
    SUFFIX := .exe
endif
PROGRAM := $(EXE:.exe=)$(SUFFIX)

# Cargo builds in other folders, so a relative path must not reach it.
ifneq ($(EVALFILE),)
    is_absolute := $(filter /%,$(firstword $(EVALFILE)))$(findstring :/,$(EVALFILE))
    export TORRE_EVALFILE := $(if $(is_absolute),,$(CURDIR)/)$(EVALFILE)
endif

# The last step loads the network, so that a wrong file fails the build and not the first game.
.PHONY: all
all:
	cargo build --release --locked --bin torre --no-default-features --features "$(FEATURES)" \
		--target-dir "$(CARGO_TARGET_DIR)"
	"$(CARGO_TARGET_DIR)/release/torre$(SUFFIX)" bench --depth 1 --json \
		--option "EvalFile=$(TORRE_EVALFILE)"
	"$(CARGO_TARGET_DIR)/release/torre$(SUFFIX)" bench --depth 1 --json --option AI=Ensemble
	cp "$(CARGO_TARGET_DIR)/release/torre$(SUFFIX)" "$(PROGRAM)"

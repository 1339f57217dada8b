"""Turns a checked pack into code: first a plan that names no language, then an emitter for each target."""

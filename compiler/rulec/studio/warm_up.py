"""Imported by the process that workers are forked from, so that each starts with the compiler loaded and ready."""

import gc
from importlib import import_module
from pkgutil import walk_packages

from rulec import editing
from rulec.diagnostics import Report
from rulec.pipeline import compile_partly, try_examples
from rulec.project.sources.bases import pack_from_memory

# Some checkers are imported only when a pack needs them, so this one has a sheet, and formulas in prose and in a cell.
_PACK = b"""format: 1
title: Warm
about: The stake is $(stake).
options: {stake: {type: int, default: 1}}
tables: {coin: {roll: 1d2, rows: {1: Win $(stake), 2: Lose}}}
sheets: {screen: {show: [coin]}}
"""
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
_services = [module.name for module in walk_packages(editing.__path__, "rulec.editing.")]
for _name in ("jinja2", "rulec.studio.jobs", *_services):
    import_module(_name)
try_examples(compile_partly(pack_from_memory({"warm.yaml": _PACK}, "warm.yaml")).program, Report())
gc.freeze()  # The collector then leaves these objects alone, so that all workers go on sharing their memory.

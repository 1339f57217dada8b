"""A whole export: check a pack, leave its secrets out, and make its files for another tool."""

from importlib import import_module

from rulec.check.definitions import PackFiles
from rulec.diagnostics import CompileError, Fault, Report
from rulec.formats.export.losses import without_secrets
from rulec.pipeline import compile_pack

# This maps each format to its folder in `rulec.formats` and its writer function.
WRITERS = {
    "foundry": ("foundry", "write"),
    "foundry-v12": ("foundry", "write_v12"),
    "obsidian": ("obsidian", "write"),
    "homebrewery": ("homebrewery", "write"),
    "roll20": ("roll20", "write"),
    "csv": ("csv", "write"),
}


def export_pack(pack: PackFiles, target: str, report: Report, *, secrets: bool) -> dict[str, bytes]:
    """Return the files by name, and report what they cannot hold. If anything is at fault, raise CompileError."""
    program = compile_pack(pack, report)
    if program is None:
        raise CompileError(report.in_order())
    exported = program if secrets else without_secrets(program, report)
    module, function = WRITERS[target]
    files: dict[str, bytes] = getattr(import_module(f"rulec.formats.{module}.writer"), function)(exported, report)
    report.raise_errors()
    if not files:
        message = f"`{program.pack.name}` has no table that {target} can hold"
        hint = "`--to csv` takes every kind of table."
        if len(exported.pack.tables) < len(program.pack.tables):
            message, hint = f"{message} and the players may see", "Add `--secrets` to export its secrets too."
        raise Fault("export", message, None, hint)
    return files

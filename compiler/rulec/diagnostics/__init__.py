"""Places in files, and what rulec has to say about them."""

from rulec.diagnostics.messages import AlreadyReported, CompileError, Diagnostic, Fault, Mark, Report, as_one
from rulec.diagnostics.spans import NOWHERE, Source, Span
from rulec.diagnostics.wording import closest, did_you_mean, listing, plural, quoted

__all__ = [
    "NOWHERE",
    "AlreadyReported",
    "CompileError",
    "Diagnostic",
    "Fault",
    "Mark",
    "Report",
    "Source",
    "Span",
    "as_one",
    "closest",
    "did_you_mean",
    "listing",
    "plural",
    "quoted",
]

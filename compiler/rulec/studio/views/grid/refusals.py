"""Says why a worker gave no answer."""

from rulec.diagnostics import CompileError
from rulec.editing.edits import Refused
from rulec.studio.workers import WorkerLost


def words_for(error: Refused | CompileError | WorkerLost) -> str:
    if isinstance(error, WorkerLost):
        return "That was stopped before it was done. Please try again."
    return str(error) if isinstance(error, Refused) else f"First mend the text: {error.diagnostics[0].message}."

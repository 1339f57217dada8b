"""A line of help for each built-in."""

from rulec.diagnostics.wording import capital
from rulec.model.operators import BUILT_INS

# These have a form of their own, which `Traits` does not describe.
_SPECIAL = {
    "roll": ("table", "A row of the table, at random. It also rolls dice that are held in a cell or an input."),
    "rolls": ("table, n", "A list of n rolls on the table. With `different = yes`, no row comes twice."),
    "draw": ("table, n", "A hand of n named rows, drawn like cards. `without` leaves some out."),
    "list": ("value for item in items", "The values, collected in a list."),
    "faces": ("dice", "What each die shows, as a list."),
    "with": ("record, field = value", "A copy of the record or row, with some fields changed."),
    "most": ("amount for item in items", "The item with the most of something."),
    "least": ("amount for item in items", "The item with the least of something."),
}


def built_ins() -> dict[str, tuple[str, str]]:
    """Return how each is called and what it gives, by its name."""
    found = {name: (f"{name}({takes})", about) for name, (takes, about) in _SPECIAL.items()}
    for name, op in BUILT_INS.items():
        parameters = op.traits.parameters or ("values",)
        words = op.traits.words.format(*(f"`{each}`" for each in parameters))
        found[name] = f"{name}({', '.join(parameters)})", f"{capital(words)}."
    return found

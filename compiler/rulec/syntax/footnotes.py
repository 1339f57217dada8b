"""The footnote marks that may follow a cell's value, as in `9d8+2*` and `12†`."""

# Raised digits are not among these, since `10³` could be a power.
MARKS = "*†‡§¶"


def split_mark(text: str) -> tuple[str, str]:
    """Return the text without the marks at its end, and those marks."""
    text = text.strip()
    rest = text.rstrip(MARKS)
    return rest.rstrip(), text[len(rest) :]

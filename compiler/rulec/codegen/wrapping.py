"""Lays out a list that is too long for one line, in the same way for every target."""

from collections.abc import Iterable


def item_lines(items: Iterable[str], indent: str, width: int, packed: bool) -> list[str]:
    """Give each item a line and a comma. If `packed`, as many items as fit in `width` share a line."""
    lines: list[str] = []
    for item in items:
        if packed and lines and len(lines[-1]) + len(item) + 2 <= width:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{indent}{item},")
    return lines

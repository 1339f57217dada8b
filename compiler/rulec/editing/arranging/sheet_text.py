"""Rearranges one sheet in the text of its file. A line that moves keeps its spelling, its anchor and its comments."""

import re
from collections.abc import Mapping
from secrets import token_hex
from typing import Any

import yaml

from rulec.editing.arranging.anchors import with_anchors_first
from rulec.editing.edits import Edit, Refused, apply_edits
from rulec.editing.splicing.document import Document, Route
from rulec.editing.splicing.layout import Entry, layout_of
from rulec.editing.splicing.values import Value, inline, on_one_line
from rulec.syntax.typed_text import TypedText
from rulec.syntax.yaml.nodes import typed_text

_SHARED = "This part is shared with another through `&` and `*`, so it can only be arranged in the text."
_ANCHOR = re.compile(r"&[^\s,\[\]{}]+")
_COMMENT = re.compile(r"[ ]+#.*")


class SheetText:
    """`route` leads to the sheet's settings. Each change is read back, and refused unless it says what was meant."""

    def __init__(self, path: str, text: str, route: Route) -> None:
        self.path, self.text, self._route = path, text, tuple(route)

    def set(self, part: Route, value: Value) -> None:
        self.text = self._after(self.text, self._document().set((*self._route, *part), value))

    def use_panels(self) -> None:
        """Make the sheet's lone `show` its first panel."""
        meant, settings = self._meaning()
        if "show" not in settings:
            return
        settings["panels"] = [{"show": settings.pop("show")}]
        parent, entry = self._entries(self.text, (*self._route, "show"))
        written = self.text[entry.start : entry.end]
        if parent.value.is_flow:
            written = f"panels: [{{{written}}}]"
        else:
            written = f"panels:\n{' ' * _column(self.text, entry.start)}  - {_shifted(written, 4)}"
        self._accept(self.text[: entry.start] + written + self.text[entry.end :], meant)

    def retitle(self, panel: int, title: str) -> None:
        meant, settings = self._meaning()
        parts, route = settings["panels"][panel], (*self._route, "panels", panel)
        if not title:
            edits = self._document().remove((*route, "title"))
            del parts["title"]
        elif "title" in parts:
            edits = self._document().set((*route, "title"), title)
        else:
            edits = self._document().insert(route, title, key="title", at=0)
        parts |= {"title": title} if title else {}
        self._accept(self._after(self.text, edits), meant)

    def move_panel(self, panel: int, to: int) -> None:
        meant, settings = self._meaning()
        order = list(range(len(settings["panels"])))
        order.insert(to, order.pop(panel))
        settings["panels"] = [settings["panels"][at] for at in order]
        self._accept(self._after(self.text, self._document().reorder((*self._route, "panels"), order)), meant)

    def move(self, origin: tuple[int, int] | None, to: tuple[int, int] | None, new: TypedText | None = None) -> None:
        """Take a line from `origin` and put it at `to`, which both count panels and lines as they are now.

        With no `origin` the line is added, and with no `to` it is removed. `new` is written in place of its own words.
        The panel after the last is a new one, and a panel that is left empty goes.
        """
        meant, settings = self._meaning()
        panels = settings.get("panels", [settings])
        line = _plain(new) if new is not None or not origin else panels[origin[0]]["show"][origin[1]]
        text, stand_in = self.text, f"line{token_hex(8)}"

        def route(panel: int, *rest: str | int) -> Route:
            return (*self._route, "panels", panel, *rest) if "panels" in settings else (*self._route, *rest)

        if to:
            if to[0] == len(panels):
                panels.append({"title": f"Panel {to[0] + 1}", "show": []})
                making = self._document().insert((*self._route, "panels"), {**panels[-1], "show": [stand_in]})
            else:
                making = self._document().insert(route(to[0], "show"), stand_in, at=to[1])
            text = self._after(text, making)
            panels[to[0]]["show"].insert(to[1], line)
            if origin and origin[0] == to[0] and origin[1] >= to[1]:
                origin = origin[0], origin[1] + 1
            taken = route(origin[0], "show", origin[1]) if origin else None
            words, comment = self._words(text, taken, route(to[0], "show", to[1]), line, is_new=new is not None)
            # The words leave before their line does, since removing an anchor would write out its aliases.
            ahead, _, after = (self._emptied(text, taken) if taken else text).partition(stand_in)
            rest_of_line, line_end, after = after.partition("\n")
            text = self._mended(f"{ahead}{words}{rest_of_line}{comment}{line_end}{after}")
        if origin:
            del panels[origin[0]]["show"][origin[1]]
            taken = route(origin[0], "show", origin[1])
            if not panels[origin[0]]["show"]:
                if "about" in panels.pop(origin[0]):
                    raise Refused("That would empty a panel that has words of its own. First take out its `about`.")
                taken = route(origin[0])
            text = self._after(text, Document(self.path, text).remove(taken))
        self._accept(text, meant)

    def _emptied(self, text: str, route: Route) -> str:
        """Put a bare word in the place of a line and its comment."""
        parent, entry = self._entries(text, route)
        comment = None if parent.value.is_flow else _COMMENT.match(text, entry.end)
        word = "gone" if parent.value.is_flow else "- gone"
        return text[: entry.start] + word + text[comment.end() if comment else entry.end :]

    def _mended(self, text: str) -> str:
        try:
            return with_anchors_first(text, self.text)
        except yaml.YAMLError:
            raise Refused(_SHARED) from None

    def _words(self, text: str, origin: Route | None, to: Route, line: Any, *, is_new: bool) -> tuple[str, str]:
        """Return how a line is written at its new place, and the comment that ends it."""
        new_list, new = self._entries(text, to)
        anew = inline(on_one_line(line), in_flow=new_list.value.is_flow)
        if origin is None:
            return anew, ""
        old_list, old = self._entries(text, origin)
        written = text[old.start + (0 if old_list.value.is_flow else 1) : old.end].lstrip(" ")
        found = None if old_list.value.is_flow else _COMMENT.match(text, old.end)
        comment = found[0] if found else ""
        if not is_new and not new_list.value.is_flow:
            if old_list.value.is_flow:
                return _shifted(written, _column(text, new.value.start)), comment
            return _shifted(written, _column(text, new.start) - _column(text, old.start)), comment
        if not is_new and "\n" not in written and (old.value.is_flow or old.value.kind == "alias"):
            return written, comment
        if _COMMENT.search(written.replace("\n", "\n ")) and "#" not in anew:
            raise Refused("This entry has comments inside it that would be lost there, so move it in the text.")
        anchor = None if is_new else _ANCHOR.match(written)
        return f"{anchor[0]} {anew}" if anchor else anew, comment

    def _document(self) -> Document:
        return Document(self.path, self.text)

    def _after(self, text: str, edits: list[Edit]) -> str:
        return apply_edits(edits, lambda _: text).get(self.path, text)

    def _meaning(self) -> tuple[Any, Any]:
        """Return what the whole file says, as lists and dictionaries to change, and the sheet's part of that."""
        root = self._document().root
        assert root
        whole = part = _plain(typed_text(root))
        for step in self._route:
            part = part[step]
        return whole, part

    def _accept(self, text: str, meant: Any) -> None:
        root = Document(self.path, text).root
        if root is None or _plain(typed_text(root)) != meant:
            raise Refused(_SHARED)
        self.text = text

    @staticmethod
    def _entries(text: str, route: Route) -> tuple[Entry, Entry]:
        """Return the entry at the end of a route, after its parent."""
        parent = entry = Entry(0, None, layout_of(text))
        for step in route:
            entries = enumerate(entry.value.entries)
            found = next((each for at, each in entries if step == (each.key.text if each.key else at)), None)
            if found is None:
                raise Refused(_SHARED)
            parent, entry = entry, found
        return parent, entry


def _plain(written: TypedText | None) -> Any:
    if isinstance(written, Mapping):
        return {key: _plain(part) for key, part in written.items()}
    return list(map(_plain, written)) if isinstance(written, tuple) else written


def _column(text: str, offset: int) -> int:
    return offset - text.rfind("\n", 0, offset) - 1


def _shifted(written: str, by: int) -> str:
    """Move all lines but the first to the right, or to the left."""
    return re.sub(r"\n( *)(?=[^ \n])", lambda found: "\n" + " " * max(0, len(found[1]) + by), written)

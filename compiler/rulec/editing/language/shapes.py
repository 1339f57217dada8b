"""What the JSON Schemas say may stand at each place in a pack's file."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from rulec.immutable import immutable
from rulec.syntax.yaml.schema import schema_named

_PACK = "pack.schema.json"
_FORMULAS = {
    "/$defs/formula",
    "/$defs/step",
    "/$defs/returns",
    "/$defs/returns/items",
    "/$defs/step/properties/for",
    "/$defs/step/properties/while",
    "/$defs/step/properties/when/additionalProperties",
    "/$defs/example/properties/of",
    "/$defs/item/properties/of",
    "/$defs/item/properties/cell",
    "/$defs/item/properties/cell/additionalProperties",
    "/$defs/item/properties/copies",
    "/$defs/item/properties/each/items/properties/when",
}
_CONDITIONS = {"/$defs/require", "/$defs/step/properties/when"}


@immutable
class Shape:
    """A part of the schema, with its references followed. `pointers` are the JSON Pointers of all that were met."""

    parts: Mapping[str, Any]
    pointers: tuple[str, ...] = ()

    @property
    def description(self) -> str:
        return str(self.parts.get("description", ""))

    @property
    def keys(self) -> list[str]:
        return list(self.parts.get("properties", ()))

    @property
    def words(self) -> list[str]:
        """The only values that it may have, if it has such a list."""
        words = list(dict.fromkeys(map(str, self.parts.get("enum", ()))))
        return words or (["yes", "no"] if self.description.startswith(("`yes`", "`no`", "Whether")) else [])

    @property
    def is_formula(self) -> bool:
        return not _FORMULAS.isdisjoint(self.pointers)

    @property
    def has_conditions_for_keys(self) -> bool:
        return not _CONDITIONS.isdisjoint(self.pointers)

    def may_be(self, json_type: str) -> bool:
        return "enum" not in self.parts and json_type in self.parts.get("type", json_type)

    def child(self, step: str | int) -> "Shape":
        if isinstance(step, int) and "items" not in self.parts and self.is_formula:
            return self
        way = ("properties", step) if step in self.keys else ("additionalProperties",)
        way = ("items",) if isinstance(step, int) else way
        if not isinstance(self.parts.get(str(way[0])), dict):
            return Shape({})
        return _resolved(_at(self.parts, way), "/".join([self.pointers[-1], *map(str, way)]))


def shape_at(route: Sequence[str | int], *, is_head: bool) -> Shape:
    """`is_head` says whether the file is the pack's first, which may have more keys than the others."""
    return reduce(Shape.child, route, _resolved(schema_named(_PACK if is_head else "part.schema.json"), ""))


def _resolved(parts: Mapping[str, Any], pointer: str) -> Shape:
    pointers = [pointer]
    while "$ref" in parts:
        pointers.append(parts["$ref"].partition("#")[2])
        own = {key: value for key, value in parts.items() if key != "$ref"}
        parts = {**_at(schema_named(_PACK), pointers[-1].split("/")[1:]), **own}
    return Shape(parts, tuple(pointers))


def _at(parts: Any, way: Sequence[str | int]) -> Any:
    return reduce(lambda inner, step: inner[step], way, parts)

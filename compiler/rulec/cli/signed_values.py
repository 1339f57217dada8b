"""Lets a value such as `-1` stand among a command's arguments, where click would take it for an option."""

import re

import click

_SIGNED = re.compile(r"-(?:\.?\d|[dD][\d%F(])")
_SHIELD = "\0"  # No real argument can hold this character.


class SignedValues(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (each for each in self.params if isinstance(each, click.Option) and not each.is_flag)
        valued = {name for option in options for name in option.opts}
        shielded = [
            _SHIELD + word if _SIGNED.match(word) and before not in valued else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        rest = super().parse_args(ctx, shielded)
        for name, value in ctx.params.items():
            if isinstance(value, str):
                ctx.params[name] = value.removeprefix(_SHIELD)
            elif isinstance(value, tuple):
                ctx.params[name] = tuple(word.removeprefix(_SHIELD) for word in value)
        return rest

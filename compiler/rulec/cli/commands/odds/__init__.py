"""`rulec odds`."""

from rulec.cli.commands.odds.command import odds

__all__ = ["odds"]

"""Turns an edit of a base's definition into a house rule."""

from rulec.editing.house_rules.requests import Request
from rulec.studio.session import Session


async def change_base(session: Session, change: Request) -> bool:
    """Write the change into the open pack, asking why if it is the definition's first. Return whether it was made."""
    return False


def mount_formulas(session: Session) -> None:
    """Build the form of a rule's formulas. It shows only while a rule is selected."""

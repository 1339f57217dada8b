"""The Try it tab: a rule's form, its answer, its odds and its examples, which all follow each edit."""

from rulec.studio.session import Session
from rulec.studio.views.trial.view import TrialView


def mount(session: Session) -> None:
    TrialView(session)

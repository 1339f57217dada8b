"""Follows a rule step by step over every way that its dice can fall.

Start with `evaluator`, then read `planner` and `joint_states`. A *refusal* is an error that a rule raises, as when a
`require` fails. The engine treats it as one more outcome, with a chance of its own.
"""

"""Reads Datasworn's oracles."""

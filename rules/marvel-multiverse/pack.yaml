format: 1
title: "Marvel Multiverse: Objects & Collateral Damage"
markup: markdown
theme: {accent: "#a3161c"}
credit: >-
  Unofficial support for the Marvel Multiverse Role-Playing Game, not endorsed by its publisher, whose trademarks
  the names are. Figures come from the game's section on objects or from a public fan transcription that has not
  been checked against print. Notes that start "Ruling" are ours, where the game is silent.
license: The wording is this pack's own. No rights in the game or its names are granted.

# Not covered: a grown character's longer throws, and the damage of a fall.

# Inputs that many rules share, with their bounds and defaults.
types:
  rank: {type: 1..6}
  mighty: {type: 0..4, default: 0}
  rerolls: {type: 0..9, default: 0}
  modifier: {type: int, signed: yes, default: 0}
  reduction: {type: int, min: 0, default: 0}
  character_size: {type: sizes, default: Average}
  spaces: {type: int, min: 0, about: Whole spaces of 5 ft.}

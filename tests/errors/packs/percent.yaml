format: 1
title: Game
rules:
  attack:
    inputs: {might: int}
    formula: might % 2

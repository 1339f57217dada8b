format: 1
title: Game
rules:
  duel:
    steps:
      fight:
        start: {hp: 12}
        while: hp > 0
        next: {hp: hp + d6}
    returns: fight.hp

format: 1
title: Game
tables:
  cards:
    columns: {copies: int}
    weight: copies
    rows: {Ace: 2, Pip: 4}
rules:
  deal:
    steps:
      hand: draw(cards, 5)
      more: draw(cards, 2, without = hand)
    returns: more

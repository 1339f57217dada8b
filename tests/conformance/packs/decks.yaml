format: 1
title: Decks
tables:
  cards:
    deck: yes
    columns: {copies: int}
    weight: copies
    rows: {Ace: 1, Joker: 0, High King: 2, Pip: 3}
  omens:
    rows: {Crow: $(d4) days, Stag: luck}
rules:
  deal:
    inputs: {n: int, out: {type: list of cards, default: []}}
    formula: list(card.name for card in draw(cards, n, without = out))
  two_hands:
    steps:
      hand: draw(cards, 2)
      more: draw(cards, 2, without = hand)
    returns: list(card.name for card in hand + more)

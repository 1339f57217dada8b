format: 1
title: Cards
tables:
  cards:
    deck: yes
    columns: {copies: int, worth: int}
    weight: copies
    rows:
      Ace: [4, 3]
      Face: [12, 1]
      Number: [36, 0]
rules:
  gamble:
    about: Draw two cards. If they are worth nothing, draw a third.
    steps:
      hand: draw(cards, 2)
      wanted: if sum(card.worth for card in hand) == 0 then 1 else 0
      more: draw(cards, wanted, without = hand)
    returns: {held: hand + more, score: sum(card.worth for card in hand + more)}
    examples:
      - {dice: [Ace, Face], expect: {score: 4}}
      - {dice: [Number, Number, Ace], expect: {score: 3}}
      - {of: score == 6, chance: 1/221}
      - {of: score == 0, chance: 21/65}

# A deck: a card that has been drawn does not come up again.

tables:
  omens:
    title: The Omens
    about: >-
      An omen holds until the next dawn. If you have not printed the deck, shuffle together the ace to queen of hearts
      and the ace to six of diamonds.
    heading: Omen
    deck: yes
    weight: copies
    columns:
      card: text
      copies: int
      cast: {one_of: [ill, fair]}
      meaning: text
      art: image
    rows:
      The Hare: [Ace, 2, fair, Run from one fight without a test., art/omen-hare.svg]
      The Crow: [Two, 2, ill, Something is following you. Roll a second encounter at dusk., art/omen-crow.svg]
      The Kettle: [Three, 2, fair, A dry place to sleep. Everyone heals 3 more HP at camp., art/omen-kettle.svg]
      The Sieve: [Four, 2, ill, Each hero finds that one thing is missing from their pack., art/omen-sieve.svg]
      The Heron: [Five, 2, fair, Follow it. The guide counts as helped., art/omen-heron.svg]
      The Wet Footprint:
        [Six, 2, ill, You wake to one more set of tracks than there are of you. Nobody heals at camp., art/omen-wet-footprint.svg]
      The Spark: [Seven, 1, fair, The ember rises one step., art/omen-spark.svg]
      The Widow: [Eight, 1, ill, Someone you buried calls your name. Test Nerve or follow., art/omen-widow.svg]
      The Open Hand: [Nine, 1, fair, The next creature that you meet would sooner talk., art/omen-open-hand.svg]
      The Snuffer: [Ten, 1, ill, The ember sinks one step., art/omen-snuffer.svg]
      The Child: [Jack, 1, fair, Ask the GM one question about the keeper. The answer is true., art/omen-child.svg]
      The Crown: [Queen, 1, ill, The Drowned King knows your names. Your foes strike first., art/omen-crown.svg]

rules:
  reading:
    title: A Reading at the Inn
    about: >-
      On the last night, the landlord's mother turns up three cards. For each ill omen among them, the village quietly
      adds 5 sp to your purse. Shuffle them back afterwards.
    steps:
      cards: draw(omens, 3)
      gift: count(card.cast == ill for card in cards) * 5 sp
    returns: [cards, gift]
    examples:
      - {dice: [The Crow, The Hare, The Crow], expect: {gift: 1 gp}}
      - name: Nine of the 18 cards are ill, so 84 of the 816 hands are nothing else
        of: gift == 15 sp
        chance: 84/816

  dawn:
    title: Each Dawn
    about: Turn up one omen and read it aloud. Leave it face up, out of the deck.
    inputs:
      seen: {type: list of omens, default: [], about: The cards that are already face up.}
    steps:
      omen: draw(omens, without = seen)
    returns: {omen: omen, meaning: omen.meaning}
    examples:
      - {given: {seen: [The Crow]}, of: omen == omens.the_crow, chance: 1/17}
      - {given: {seen: [The Crow, The Crow]}, of: omen.cast == ill, chance: 7/16}

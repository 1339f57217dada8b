# A deck: a card that has been drawn does not come up again.

tables:
  omens:
    title: The Omens
    about: >-
      Shuffle together the ace to queen of hearts and the ace to six of diamonds. An omen holds until the next dawn.
    heading: Omen
    deck: yes
    weight: copies
    columns:
      card: text
      copies: int
      cast: {one_of: [ill, fair]}
      meaning: text
    rows:
      The Hare: [Ace, 2, fair, Run from one fight without a test.]
      The Crow: [Two, 2, ill, Something is following you. Roll a second encounter at dusk.]
      The Kettle: [Three, 2, fair, A dry place to sleep. Everyone heals 3 more HP at camp.]
      The Sieve: [Four, 2, ill, Each hero finds that one thing is missing from their pack.]
      The Heron: [Five, 2, fair, Follow it. The guide counts as helped.]
      The Wet Footprint: [Six, 2, ill, You wake to one more set of tracks than there are of you. Nobody heals at camp.]
      The Spark: [Seven, 1, fair, The ember rises one step.]
      The Widow: [Eight, 1, ill, Someone you buried calls your name. Test Nerve or follow.]
      The Open Hand: [Nine, 1, fair, The next creature that you meet would sooner talk.]
      The Snuffer: [Ten, 1, ill, The ember sinks one step.]
      The Child: [Jack, 1, fair, Ask the GM one question about the keeper. The answer is true.]
      The Crown: [Queen, 1, ill, The Drowned King knows your names. Your foes strike first.]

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

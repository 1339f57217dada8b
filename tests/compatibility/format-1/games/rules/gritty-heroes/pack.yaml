# Three house rules. All that is not written here stays as in the base game.
# Change a number, then see what it does in play:  rulec diff gritty-heroes
format: 1
title: Gritty Heroes
extends: prowlers-paragons

change:
  # Switch on a rule that the game leaves optional.
  options:
    heroes_can_die:
      why: Danger should be real.
      default: yes

  # Name only the rows that differ. The shorter falls stay as they are.
  tables:
    falling:
      why: Nobody should walk away from a rooftop.
      rows:
        up to 100 ft: 12d
        up to 250 ft: 15d
        over 250 ft: 18d

  # Rewrite a formula. Falls and scorching both use this one, so both get worse.
  rules:
    lethal_defense:
      why: Being tough is no substitute for armor.
      about: Use the best of a third of Toughness, any other passive defense, and an active defense that the GM allows.
      formula: max(ceil(toughness / 3), passive, creative)
      examples:
        - {name: A third of Toughness, given: {toughness: 6d}, expect: 2d}
        - {name: Armor counts in full, given: {toughness: 6d, passive: 4d}, expect: 4d}

    # An example tests the change, and shows `rulec diff` which odds you care about.
    fall:
      examples:
        - {name: Off a tower, given: {distance: 100 ft, toughness: 4d}, expect: {attack: 12d, defense: 2d}}

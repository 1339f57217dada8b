# Who goes, and how they get things done.

types:
  ability:
    about: Brawn hauls, wades and endures. Wits finds the way and spots the lie. Nerve looks the dead in the face.
    one_of: [brawn, wits, nerve]

tables:
  callings:
    title: Callings
    about: >-
      Everyone sensible has barred the door. Choose a calling, take a name, and tell the table whom you have buried on
      the moor. You never heal past the HP that you began with. At 0 HP you die, and get up at dusk to walk
      with the rest.
    heading: Calling
    columns:
      brawn: bonus
      wits: bonus
      nerve: bonus
      hp: {type: int, label: HP}
      guard: int
      skill: bonus
      damage: dice
      knack: text
    rows:
      Warden: [+1, +1, +1, 10, 9, +2, d8, Once a day take a blow that was meant for a friend.]
      Peat-cutter: [+2, +1, 0, 18, 8, +1, d8, You can tell by the colour what ground will bear you.]
      Poacher: [0, +2, +1, 10, 9, +3, d6, No beast ever takes you by surprise.]
      Sexton: [+1, 0, +2, 14, 8, +1, d8, Each of the dead must answer you one question.]

  outcomes:
    title: How It Goes
    roll: 2d6
    modifier: -2..4
    columns:
      outcome: {one_of: [setback, cost, success]}
      meaning: text
    rows:
      6 or less: [setback, "You fail, and the moor takes its turn."]
      7–9: [cost, "You do it, but lose 1 HP or something that you carry."]
      10+: [success, You do it well.]

rules:
  test:
    title: Taking a Risk
    about: >-
      When failing would hurt, roll 2d6, add Brawn, Wits or Nerve, and see How It Goes. Add 1 more if a friend or the
      right tool helps.
    inputs:
      hero: callings
      using: ability
      helped: {type: bool, default: no}
    # `hero[using]` reads the column that has the ability's name.
    formula: roll(outcomes, modifier = hero[using] + (if helped then 1 else 0)).outcome
    examples:
      - {given: {hero: Poacher, using: wits}, dice: [3, 5], expect: success}
      - {given: {hero: Poacher, using: brawn}, dice: [3, 3], expect: setback}
      - {given: {hero: Poacher, using: brawn, helped: yes}, dice: [3, 3], expect: cost}
      - name: At +2, only the six throws of 4 or less fail
        given: {hero: Sexton, using: nerve}
        of: result == setback
        chance: 6/36

  new_hero:
    title: Starting Out
    about: Begin with a weapon, a week's bread and 3d6 sp. Roll on Names, and twice on Pockets, ignoring repeats.
    inputs: {calling: callings}
    steps:
      name: roll(names).result
      keepsakes: join(rolls(pockets, 2, different = yes), ", ", last = " and ")
      purse: 3d6 * 1 sp
      story:
        text: $(name) the $(calling) sets out with $(keepsakes), and $(purse) to spend.
    returns: story
    examples:
      - given: {calling: Sexton}
        dice: [1, 2, 4, 6, 5, 2]
        expect: Alder the Sexton sets out with a tin whistle and a child's boot, and 1 gp 3 sp to spend.
      - {given: {calling: Sexton}, of: purse, mean: 105}

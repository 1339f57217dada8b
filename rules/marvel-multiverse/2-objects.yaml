options:
  lift_difficulty: {type: difficulties, default: Challenging, about: How hard it is to lift a thing too big to carry.}
  long_throw_factor: {type: int, min: 1, default: 2, about: How many times its range a throw with trouble can go.}

tables:
  sizes:
    title: Objects & Sizes
    heading: Size
    about: What an object adds as a weapon, how many it can hit, and how many spaces an Average character throws it.
    source: Fan transcription, not checked against print; the Big row is also rules text
    columns:
      example: {type: text, label: Example}
      attack: {type: int, signed: yes, label: Attack}
      multiplier: {type: int, signed: yes, label: Multiplier}
      targets: {type: int, min: 1, label: Targets}
      range:
        label: Range
        formula: if name <= sizes.average then throwing_ranges(position(name) - position(sizes.average)).range else none
    rows:
      Microscopic: [ant, −5, 0, 1]
      Miniature: [game piece, −4, 0, 1]
      Tiny: [brick, −3, 0, 1]
      Little: [cat, −2, 0, 1]
      Small: [child, −1, 0, 1]
      Average: [adult, 0, 0, 1]
      Big: [car, +1, +1, 2]
      Huge: [truck, +2, +2, 5]
      Gigantic: [airliner, +3, +4, 20]
      Titanic: [cruise ship, +4, +6, 80]
      Gargantuan: [skyscraper, +5, +8, 320]

  throwing_ranges:
    title: Throwing Ranges
    about: The smaller the object is beside its thrower, the farther it flies. A space is 5 ft.
    source: Fan transcription, not checked against print
    by:
      gap: {type: int, max: 0, label: Size gap}
    columns:
      range: {type: spaces, label: Range in spaces}
    rows:
      −1 to 0: 5
      −2: 10
      −3 or less: 20

rules:
  size_gap:
    title: Size Gap
    about: >-
      Count how many sizes the object is above the character. Take off one for each level of Mighty, and any further
      shift from traits.
    source: Rules text
    inputs:
      object: sizes
      size: character_size
      mighty: mighty
      size_shift: modifier
    formula: position(object) - position(size) - mighty - size_shift
    examples:
      - {given: {object: Tiny}, expect: −3}
      - {given: {object: Gargantuan, size: Small, mighty: 3, size_shift: +1}, expect: 2}

  handling:
    title: Picking Things Up
    about: |-
      The size gap decides what a character can do with an object.
      - **0 or less:** carry, swing and throw it.
      - **1:** only try to lift it.
      - **2 or more:** nothing. It is too big.
    source: Rules text
    notes:
      - The Narrator decides whether a thing holds together when it is picked up.
      - People can be weapons too.
    inputs:
      object: sizes
      size: character_size
      mighty: mighty
      size_shift: modifier
    steps:
      gap: {label: Size gap, formula: "size_gap(object, size, mighty, size_shift)"}
      verdict:
        label: What they can do
        one_of: [carry, lift_only, too_big]
        when:
          gap <= 0: carry
          gap == 1: lift_only
          otherwise: too_big
    returns: verdict
    examples:
      - {given: {object: Average}, expect: carry}
      - {given: {object: Big}, expect: lift_only}
      - {given: {object: Huge}, expect: too_big}
      - {given: {object: Huge, mighty: 2}, expect: carry}
      - {given: {object: Titanic, size: Big, mighty: 1, size_shift: +1}, expect: lift_only}
      - {given: {object: Average, size: Small, size_shift: −1}, expect: too_big}

  lift:
    title: Lifting
    about: At a size gap of 1, lifting is a **Melee check** with Mighty added. Its difficulty is $(lift_difficulty).
    source: Rules text; Mighty's bonus is from a fan transcription, not checked against print
    inputs:
      object: sizes
      rank: rank
      melee: {type: int, signed: yes}
      size: character_size
      mighty: mighty
      size_shift: modifier
      edges: rerolls
      troubles: rerolls
    steps:
      grip: {label: What they can do, formula: "handling(object, size, mighty, size_shift)"}
      lifted:
        label: Lifted
        when:
          grip == carry: yes
          grip == too_big: no
          otherwise: action_check(melee + mighty, target_number(rank, lift_difficulty), edges, troubles).success
    returns: lifted
    examples:
      - name: What can be carried needs no roll
        given: {object: Small, rank: 1, melee: 0}
        dice: []
        expect: yes
      - name: What is too big gets no roll
        given: {object: Huge, rank: 6, melee: 9}
        dice: []
        expect: no
      - name: Mighty makes up the difference
        given: {object: Gigantic, rank: 4, melee: 3, mighty: 2}
        dice: [1, 5, 3]
        expect: yes
      - name: One short
        given: {object: Gigantic, rank: 4, melee: 3, mighty: 2}
        dice: [1, 4, 3]
        expect: no
      - name: A trouble spoils the lift
        given: {object: Big, rank: 2, melee: 1, troubles: 1}
        dice: [6, 3, 4, 2]
        expect: no

  throw:
    title: Throwing
    about: >-
      Anything a character can carry, they can throw as far as its range. **With trouble** it goes up to
      $(long_throw_factor) times as far.
    source: Rules text
    notes:
      - A grown character's longer throws are not covered here.
    inputs:
      object: sizes
      distance: spaces
      size: character_size
      mighty: mighty
      size_shift: modifier
    steps:
      gap: {label: Size gap, formula: "size_gap(object, size, mighty, size_shift)"}
      range:
        label: Range in spaces
        when:
          handling(object, size, mighty, size_shift) == carry: throwing_ranges(gap).range
          otherwise: none
      band:
        label: The throw
        one_of: [normal, trouble, out_of_range, too_big]
        when:
          range == none: too_big
          distance <= range: normal
          distance <= range * long_throw_factor: trouble
          otherwise: out_of_range
    returns: [band, range]
    examples:
      - name: The game's example, a car thrown with Mighty 1
        given: {object: Big, distance: 5, mighty: 1}
        expect: {band: normal, range: 5}
      - {given: {object: Big, distance: 6, mighty: 1}, expect: {band: trouble, range: 5}}
      - {given: {object: Big, distance: 10, mighty: 1}, expect: {band: trouble, range: 5}}
      - {given: {object: Big, distance: 11, mighty: 1}, expect: {band: out_of_range, range: 5}}
      - {given: {object: Small, distance: 0}, expect: {band: normal, range: 5}}
      - {given: {object: Little, distance: 17}, expect: {band: trouble, range: 10}}
      - {given: {object: Tiny, distance: 17}, expect: {band: normal, range: 20}}
      - {given: {object: Microscopic, distance: 41, mighty: 4}, expect: {band: out_of_range, range: 20}}
      - name: What can only be lifted cannot be thrown
        given: {object: Big, distance: 1}
        expect: {band: too_big, range: none}

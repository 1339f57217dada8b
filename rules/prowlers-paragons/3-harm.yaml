types:
  energy_type: {one_of: [Acid, Arcane, Cold, Electricity, Energy, Fire, Force, Radiation, Sound]}

options:
  sound_needs_medium: {type: bool, default: yes, about: Whether water strengthens Sound and a vacuum stops it.}
  sound_in_water: {type: rank, default: 3d, about: What Sound gains in water.}

tables:
  falling:
    title: Falling Distance
    source: &transcribed Fan transcription, not checked against print
    by:
      distance: {type: distance, min: 0, label: Distance}
    columns:
      attack: {type: rank, label: Attack}
    rows:
      up to 10 ft: 4d
      up to 25 ft: 6d
      up to 50 ft: 8d
      up to 100 ft: 10d
      up to 250 ft: 11d
      over 250 ft: 12d

  surfaces:
    title: Landings
    heading: Surface
    source: Rules text
    columns:
      example: {type: text, label: Such as}
      modifier: {type: rank, signed: yes, label: Attack}
      agility_helps: {type: bool, label: Agility defends}
    rows:
      soft: ["water, garbage, cushions", −3d, yes]
      normal: [the ground, 0d, no]
      sharp: ["spikes, rocks", +3d, no]

  scorchers:
    title: Heat & Electricity
    heading: Source
    source: *transcribed
    columns:
      attack: {type: rank, label: Attack}
    rows:
      Campfire | Wall socket: 4d
      Building fire | Car battery: 6d
      Chemical fire | Power line: 8d
      Incinerator | Power main: 10d
      Lava | Generator: 11d
      Blast furnace | Lightning: 12d

rules:
  energy_rank:
    title: Energy
    about: >-
      Energy attacks are Acid, Arcane, Cold, Electricity, Fire, Force, Radiation, Sound, or plain Energy for light and
      anything else. $(if sound_needs_medium then "Sound" else "Under an optional rule, not in use, Sound")
      gains $(sound_in_water) in water and does nothing in a vacuum.
    source: Rules text
    notes:
      - Gravity and magnetism work best as powers that move things. Otherwise, count them as Force.
    inputs:
      energy: energy_type
      rank: rank
      medium: {one_of: [air, water, vacuum], default: air}
    steps:
      effective:
        label: Rank in that medium
        when:
          energy != Sound or not sound_needs_medium: rank
          medium == water: rank + sound_in_water
          medium == vacuum: none
          otherwise: rank
    returns: effective
    examples:
      - {given: {energy: Sound, rank: 6d}, expect: 6d}
      - {given: {energy: Sound, rank: 6d, medium: water}, expect: 9d}
      - {given: {energy: Sound, rank: 6d, medium: vacuum}, expect: none}
      - {given: {energy: Fire, rank: 6d, medium: vacuum}, expect: 6d}
      - {given: {energy: Sound, rank: 6d, medium: vacuum}, options: {sound_needs_medium: no}, expect: 6d}

  fall:
    title: Falling
    about: >-
      A fall is a **lethal attack**, ranked by the distance and the landing. On a soft one, Agility may defend.
    source: Rules text
    inputs:
      distance: {type: distance, min: 0}
      toughness: trait
      surface: {type: surfaces, default: normal}
      passive: &passive {type: optional_trait, label: Other passive defense}
      agility: optional_trait
      creative: &creative {type: optional_trait, label: Creative defense}
    steps:
      attack: {label: Attack, formula: falling(distance).attack + surface.modifier}
      tumble: {label: Agility that counts, formula: if surface.agility_helps then agility else 0d}
      defense: {label: Defense, formula: "max(lethal_defense(toughness, passive, creative), tumble)"}
      damage: {label: Damage, formula: "attack_damage(attack, defense)"}
    returns: [attack, defense, damage]
    examples:
      - name: Agility is no help on hard ground
        given: {distance: 10 ft, toughness: 3d, agility: 9d}
        dice: [6, 4, 2, 1, 2, 3]
        expect: {attack: 4d, defense: 2d, damage: 3}
      - name: A dive into water, from just over 10 ft
        given: {distance: 10.5 ft, toughness: 2d, surface: soft, agility: 3d}
        dice: [2, 2, 1, 6, 4, 1]
        expect: {attack: 3d, defense: 3d, damage: 0}
      - name: The worst fall there is
        given: {distance: 2 miles, toughness: 2d, surface: sharp, passive: 2d}
        dice: [6, 6, 6, 4, 4, 4, 2, 2, 2, 1, 1, 3, 3, 5, 5, 6, 1]
        expect: {attack: 15d, defense: 2d, damage: 10}
      - {given: {distance: −1 ft, toughness: 2d}, error: distance}

  scorch:
    title: Scorching
    about: Heat or a live current makes a **lethal attack**, ranked by its source.
    source: Rules text
    inputs:
      source: scorchers
      toughness: trait
      passive: *passive
      creative: *creative
    steps:
      attack: {label: Attack, formula: source.attack}
      defense: {label: Defense, formula: "lethal_defense(toughness, passive, creative)"}
      damage: {label: Damage, formula: "attack_damage(attack, defense)"}
    returns: [attack, defense, damage]
    examples:
      - given: {source: Campfire, toughness: 1d}
        dice: [6, 2, 3, 5, 4]
        expect: {attack: 4d, defense: 1d, damage: 2}
      - given: {source: Car battery, toughness: 2d, creative: 2d}
        dice: [1, 1, 2, 3, 4, 5, 6, 6]
        expect: {attack: 6d, defense: 2d, damage: 0}

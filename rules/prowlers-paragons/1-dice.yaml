types:
  side: {one_of: [actor, opponent]}

options:
  heroes_can_die: {type: bool, default: no, about: Whether enough damage kills.}
  death_factor: {type: int, min: 1, default: 2, about: How many times their Health it takes to kill a character.}
  damage_per_success: {type: int, min: 0, default: 1, about: The damage an attack deals for each net success.}

tables:
  scoring:
    title: Reading the Dice
    source: &confirmed Fan transcription, confirmed by a second; not checked against print
    by:
      face: {type: 1..6, label: Die}
    columns:
      successes: {type: int, min: 0, label: Successes}
      long_shot: {type: int, min: 0, label: At 0d or less}
    rows:
      1, 3, 5: [0, 0]
      2, 4: [1, 0]
      6: [2, 1]

  thresholds:
    title: Thresholds
    source: *confirmed
    by:
      threshold: {type: int, min: 0, label: Threshold}
    columns:
      difficulty: {type: text, label: Difficulty}
    rows:
      0: Easy
      1: Average
      2: Hard
      3: Daunting
      4: Brutal
      5: Inhuman
      6–8: Superhuman
      9–11: Legendary
      12+: Godlike

  narration:
    title: Who Narrates
    about: If embellished, the other side adds a detail.
    source: &transcribed Fan transcription, not checked against print
    by:
      net: {type: int, label: Net successes}
    columns:
      narrator: {type: side, label: Narrator}
      embellish: {type: bool, label: Embellished}
    rows:
      −2 or less: [opponent, no]
      −1 to 0: [opponent, yes]
      1 to 2: [actor, yes]
      3 or more: [actor, no]

rules:
  successes:
    title: Rolling a Rank
    about: >-
      Roll a d6 for each rank and add up the successes. When dice **explode**, each 6 adds another die. At **0d or
      less**, roll a single die that never explodes.
    source: *confirmed
    inputs:
      rank: rank
      explode: {type: bool, default: no, label: Sixes explode}
    steps:
      scored:
        label: Successes
        when:
          rank <= 0d: scoring(d6).long_shot
          explode: sum(scoring(face).successes for face in faces((rank)d6!))
          otherwise: sum(scoring(face).successes for face in faces((rank)d6))
    returns: scored
    examples:
      - {name: One of each face, given: {rank: 6d}, dice: [1, 2, 3, 4, 5, 6], expect: 4}
      - {name: Each 6 adds a die, given: {rank: 2d, explode: yes}, dice: [6, 6, 1, 4], expect: 5}
      - {name: At 0d a 4 is nothing, given: {rank: 0d}, dice: [4], expect: 0}
      - {name: Below 0d a 6 scores one and stops, given: {rank: −2d, explode: yes}, dice: [6], expect: 1}
      - {name: A die averages two thirds of a success, given: {rank: 12d}, mean: 8}
      - {name: An exploding die averages four fifths, given: {rank: 5d, explode: yes}, mean: 4, within: 0.0001}
      - {name: At 0d only a 6 scores, given: {rank: 0d}, of: result > 0, chance: 1/6}

  challenge:
    title: Challenge Rolls
    about: Roll your rank and take the threshold off your successes. What is left decides who narrates.
    source: *transcribed
    inputs:
      rank: rank
      threshold: int
      explode: {type: bool, default: no, label: Sixes explode}
    steps:
      successes: {label: Successes, formula: "successes(rank, explode)"}
      net: {label: Net successes, formula: successes - threshold}
      narrator: {label: Narrator, formula: narration(net).narrator}
      embellish: {label: Embellished, formula: narration(net).embellish}
    returns: [successes, net, narrator, embellish]
    examples:
      - name: The game's example
        given: {rank: 12d, threshold: 6}
        dice: [1, 2, 2, 2, 3, 3, 3, 5, 5, 5, 6, 6]
        expect: {successes: 7, net: 1, narrator: actor, embellish: yes}
      - {given: {rank: 1d, threshold: 2}, dice: [5], expect: {net: −2, narrator: opponent, embellish: no}}
      - {given: {rank: 1d, threshold: 2}, dice: [6], expect: {net: 0, narrator: opponent, embellish: yes}}
      - {given: {rank: 1d, threshold: 0, explode: yes}, dice: [6, 2], expect: {net: 3, narrator: actor, embellish: no}}

  opposed:
    title: Opposed Rolls
    about: The actor rolls first. The opponent's successes are the threshold.
    source: *transcribed
    inputs:
      rank: {type: rank, label: Actor's rank}
      against: {type: rank, label: Opponent's rank}
    steps:
      net: {label: Net successes, formula: successes(rank) - successes(against)}
      narrator: {label: Narrator, formula: narration(net).narrator}
      embellish: {label: Embellished, formula: narration(net).embellish}
    returns: [net, narrator, embellish]
    examples:
      - {given: {rank: 2d, against: 1d}, dice: [6, 4, 2], expect: {net: 2, narrator: actor, embellish: yes}}
      - {given: {rank: 1d, against: 0d}, dice: [3, 6], expect: {net: −1, narrator: opponent, embellish: yes}}
      - {name: 30d usually beats 20d, given: {rank: 30d, against: 20d}, of: net > 0, chance: 0.879273, within: 0.000001}
      - {name: Single dice tie on 9 + 4 + 1 rolls of 36, given: {rank: 1d, against: 1d}, of: net == 0, chance: 14/36}

  attack_damage:
    title: Attacks
    about: An attack is opposed by one defense, the best allowed. Each net success deals $(damage_per_success) damage.
    source: *confirmed
    inputs:
      attack: rank
      defense: rank
    formula: max(opposed(attack, defense).net, 0) * damage_per_success
    examples:
      - {given: {attack: 2d, defense: 1d}, dice: [6, 6, 2], expect: 3}
      - {name: A miss heals nobody, given: {attack: 1d, defense: 1d}, dice: [1, 6], expect: 0}

  lethal_defense:
    title: Defending Against Lethal Harm
    about: >-
      Use the best of **half Toughness**, any other passive defense, and an active defense that the GM allows for a
      good idea.
    source: *transcribed
    notes:
      - "Ruling: falls and scorching are lethal."
    inputs:
      toughness: trait
      passive: {type: optional_trait, label: Other passive defense}
      creative: {type: optional_trait, label: Creative defense}
    formula: max(ceil(toughness / 2), passive, creative)
    examples:
      - {name: Halves round up, given: {toughness: 5d}, expect: 3d}
      - {given: {toughness: 6d, passive: 4d}, expect: 4d}
      - {given: {toughness: 6d, passive: 4d, creative: 5d}, expect: 5d}

  condition:
    title: Defeat
    about: >-
      A character is **defeated** once their damage reaches their Health.
      $(if heroes_can_die then "They die at" else "In a game where heroes can die, death comes at")
      $(death_factor) times their Health.
    source: *transcribed
    inputs:
      health: {type: int, min: 0}
      damage: {type: int, min: 0}
    steps:
      state:
        label: Condition
        one_of: [standing, defeated, dead]
        when:
          heroes_can_die and damage >= death_factor * health: dead
          damage >= health: defeated
          otherwise: standing
    returns: state
    examples:
      - {given: {health: 6, damage: 5}, expect: standing}
      - {given: {health: 6, damage: 6}, expect: defeated}
      - {given: {health: 6, damage: 12}, expect: defeated}
      - {given: {health: 6, damage: 11}, options: {heroes_can_die: yes}, expect: defeated}
      - {given: {health: 6, damage: 12}, options: {heroes_can_die: yes}, expect: dead}

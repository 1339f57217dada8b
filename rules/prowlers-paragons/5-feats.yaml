types:
  penalty: {type: rank, signed: yes}
  charted_rank: {type: rank, min: 1d, max: 24d}

options:
  swimming_pace: {type: number, min: 0, default: 1/2, about: "The share of Speed, Agility and Edge left in water."}
  underwater_senses: {type: penalty, default: −3d, about: The change to Perception under water.}
  masked_sight: {type: penalty, default: −1d, about: The change to visual Perception with a diving mask.}
  underwater_combat: {type: penalty, default: −3d, about: The change to attacks and active defenses under water.}
  leap_share: {type: number, min: 0, default: 1/2, about: The share of Might that serves as a leaping rank.}
  net_to_lift: {type: int, default: 1, about: The net successes that a rushed lift needs.}

tables:
  feats:
    title: Lifts & Leaps
    source: &transcribed Fan transcription, not checked against print
    by:
      rank: {type: charted_rank, label: Rank}
    columns:
      lift: {type: weight, label: Lift}
      leap: {type: distance or none, label: Leap}
      reach: {type: text or none, label: Beyond}
    rows:
      1d: [50 lb, 5 ft, ~]
      2d: [100 lb, 10 ft, ~]
      3d: [250 lb, 25 ft, ~]
      4d: [500 lb, 50 ft, ~]
      5d: ["1,000 lb", 100 ft, ~]
      6d: [1 ton, 250 ft, ~]
      7d: [2 tons, 500 ft, ~]
      8d: [5 tons, "1,000 ft", ~]
      9d: [10 tons, "2,500 ft", ~]
      10d: [25 tons, 1 mile, ~]
      11d: [50 tons, 2 miles, ~]
      12d: [100 tons, 5 miles, ~]
      13d: [250 tons, 10 miles, ~]
      14d: [500 tons, 25 miles, ~]
      15d: [1 kiloton, 50 miles, ~]
      16d: [2 kilotons, 100 miles, ~]
      17d: [5 kilotons, 250 miles, ~]
      18d: [10 kilotons, 500 miles, ~]
      19d: [25 kilotons, "1,000 miles", ~]
      20d: [50 kilotons, "2,500 miles", ~]
      21d: [100 kilotons, "5,000 miles", ~]
      22d: [250 kilotons, ~, planetary]
      23d: [500 kilotons, ~, orbital]
      24d: [1 megaton, ~, lunar]

  lifting:
    title: Lifting Thresholds
    source: *transcribed
    notes:
      - "Ruling: “up to” includes the weight named."
    by:
      weight: {type: weight, min: 0, label: Weight}
    columns:
      threshold: {type: int or none, label: Threshold}
    rows:
      under 100 lb: 1
      up to 500 lb: 2
      up to 1 ton: 3
      up to 5 tons: 4
      up to 25 tons: 5
      up to 100 tons: 6
      up to 500 tons: 7
      up to 2 kilotons: 8
      up to 10 kilotons: 9
      up to 50 kilotons: 10
      up to 250 kilotons: 11
      up to 1 megaton: 12
      over 1 megaton: none

rules:
  swimming:
    title: Swimming
    about: >-
      **In water**, Speed is multiplied by $(swimming_pace), and so is Agility for movement rolls. **Under water**, so
      is Edge; Perception is at $(underwater_senses) ($(masked_sight) to see with a mask), and physical attacks and
      active defenses are at $(underwater_combat). The Swimming power avoids all of this.
    source: Rules text
    notes:
      - Darkness, cold and pressure are up to the GM.
    inputs:
      speed: {type: int, min: 0}
      edge: {type: int, min: 0}
      agility: optional_trait
      underwater: {type: bool, default: yes, label: Under water}
      mask: {type: bool, default: no, label: Wearing a mask}
      swimmer: {type: bool, default: no, label: Has the Swimming power}
    steps:
      pace: {label: Pace, formula: if swimmer then 1 else swimming_pace}
      hampered: {label: Hampered under water, formula: underwater and not swimmer}
      sight:
        label: Visual Perception
        when:
          not hampered: 0d
          mask: masked_sight
          otherwise: underwater_senses
      senses: {label: Other Perception, formula: if hampered then underwater_senses else 0d}
      combat: {label: Attacks and active defenses, formula: if hampered then underwater_combat else 0d}
    returns:
      speed: ceil(speed * pace)
      agility: ceil(agility * pace)
      edge: if hampered then ceil(edge * pace) else edge
      sight: sight
      senses: senses
      attack: combat
      defense: combat
    examples:
      - given: {speed: 5, edge: 7, agility: 3d}
        expect: {speed: 3, agility: 2d, edge: 4, sight: −3d, senses: −3d, attack: −3d, defense: −3d}
      - {given: {speed: 4, edge: 6, mask: yes}, expect: {speed: 2, agility: 0d, edge: 3, sight: −1d, senses: −3d}}
      - name: On the surface
        given: {speed: 5, edge: 7, agility: 4d, underwater: no, mask: yes}
        expect: {speed: 3, agility: 2d, edge: 7, sight: 0d, senses: 0d, attack: 0d, defense: 0d}
      - given: {speed: 5, edge: 7, agility: 3d, swimmer: yes}
        expect: {speed: 5, agility: 3d, edge: 7, sight: 0d, senses: 0d, attack: 0d, defense: 0d}

  leap:
    title: Leaping
    about: >-
      Anyone can leap at $(leap_share) times their Might, or at their Leaping rank if that is better. Only the
      Leaping power, at any rank, serves for long-distance travel.
    source: Rules text
    inputs:
      might: trait
      leaping: {type: optional_trait, label: Leaping power}
    require:
      rank >= 1d and rank <= 24d: The table of leaps runs from 1d to 24d, and this one is $(rank).
    steps:
      rank: {label: Leaping rank, formula: "max(ceil(might * leap_share), leaping)"}
      distance: {label: Distance, formula: feats(rank).leap}
      travel: {label: Good for travel, formula: leaping > 0d}
    returns: [rank, distance, travel]
    examples:
      - {given: {might: 5d}, expect: {rank: 3d, distance: 25 ft, travel: no}}
      - {given: {might: 12d, leaping: 1d}, expect: {rank: 6d, distance: 250 ft, travel: yes}}
      - {given: {might: 2d, leaping: 21d}, expect: {rank: 21d, distance: 5000 miles}}
      - {given: {might: 2d, leaping: 22d}, expect: {rank: 22d, distance: none}}
      - {given: {might: 0d}, error: from 1d to 24d}
      - {given: {might: 49d}, error: from 1d to 24d}

  max_lift:
    title: Greatest Lift
    about: A character's Might sets the most that they can lift.
    source: Rules text
    inputs:
      might: charted_rank
    formula: feats(might).lift
    examples:
      - {given: {might: 1d}, expect: 50 lb}
      - {given: {might: 24d}, expect: 1 megaton}
      - {given: {might: 25d}, error: might}

  lift:
    title: Lifting
    about: >-
      Might sets the most a character can lift. Only a **rushed** lift is rolled: Might against the weight's threshold.
    source: Rules text
    notes:
      - "Ruling: a rushed lift needs a net of $(net_to_lift) or more."
    inputs:
      might: charted_rank
      weight: {type: weight, min: 0}
      rushed: {type: bool, default: no}
    steps:
      threshold: {label: Threshold, formula: lifting(weight).threshold}
      lifted:
        label: Lifted
        when:
          weight > max_lift(might): no
          rushed and threshold != none: challenge(might, threshold).net >= net_to_lift
          otherwise: yes
    returns: [threshold, lifted]
    examples:
      - {name: At the maximum, given: {might: 4d, weight: 500 lb}, dice: [], expect: {threshold: 2, lifted: yes}}
      - {given: {might: 4d, weight: 501 lb, rushed: yes}, dice: [], expect: {threshold: 3, lifted: no}}
      - {given: {might: 2d, weight: 99 lb, rushed: yes}, dice: [6, 1], expect: {threshold: 1, lifted: yes}}
      - {given: {might: 2d, weight: 100 lb, rushed: yes}, dice: [6, 1], expect: {threshold: 2, lifted: no}}
      - {given: {might: 24d, weight: 2 megatons}, expect: {threshold: none, lifted: no}}
      - {given: {might: 4d, weight: −1 lb}, error: weight}

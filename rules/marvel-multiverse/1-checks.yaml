options:
  base_target: {type: int, default: 10, about: The target number before rank and difficulty.}
  fantastic_factor: {type: int, min: 1, default: 2, about: What a Fantastic hit multiplies its damage by.}

tables:
  marvel_die:
    title: The Marvel Die
    heading: Face
    about: M is worth as much as a 6, and outranks it when dice are compared.
    source: Fan transcription, not checked against print
    columns:
      worth: {type: int, label: Worth}
      standing: {type: int, label: Ranks as}
    rows:
      M: [6, 7]
      2: [2, 2]
      3: [3, 3]
      4: [4, 4]
      5: [5, 5]
      6: [6, 6]

  difficulties:
    title: Difficulties
    heading: Difficulty
    source: Fan transcription, not checked against print
    columns:
      modifier: {type: int, signed: yes, label: Modifier}
    rows:
      Trivial: −6
      Easy: −4
      Routine: −2
      Challenging: 0
      Difficult: +2
      Ridiculous: +4
      Absurd: +6

rules:
  action_roll:
    title: Action Roll
    about: >-
      Roll a d6, the Marvel die and another d6, and add them up. An M makes the roll **Fantastic**, and 6 M 6 makes it
      **perfect**. Edges and troubles cancel one for one.
    source: Fan transcription, not checked against print
    inputs:
      edges: rerolls
      troubles: rerolls
    steps:
      dice_rolled: {label: The roll, formula: three_dice(edges - troubles)}
    returns:
      total: dice_rolled.total
      marvel: dice_rolled.marvel
      fantastic: dice_rolled.fantastic
      perfect: dice_rolled.perfect
    examples:
      - name: A plain roll
        dice: [3, 5, 2]
        expect: {total: 10, marvel: 5, fantastic: no, perfect: no}
      - name: M is worth 6
        dice: [1, M, 2]
        expect: {total: 9, marvel: 6, fantastic: yes, perfect: no}
      - name: Three sixes are not perfect
        dice: [6, 6, 6]
        expect: {total: 18, fantastic: no, perfect: no}
      - name: A perfect first roll stands, whatever the trouble
        given: {troubles: 9}
        dice: [6, M, 6]
        expect: {total: 18, marvel: 6, fantastic: yes, perfect: yes}
      - name: Edges and troubles cancel
        given: {edges: 2, troubles: 2}
        dice: [1, 2, 4]
        expect: {total: 7}
      - name: An edge rerolls the worst die
        given: {edges: 3, troubles: 2}
        dice: [4, 3, 1, 5]
        expect: {total: 12, marvel: 3}
      - name: An edge keeps the better face
        given: {edges: 1}
        dice: [3, 4, 5, 1]
        expect: {total: 12}
      - name: Each edge chooses afresh
        given: {edges: 2}
        dice: [1, 2, 4, 5, M]
        expect: {total: 15, marvel: 6, fantastic: yes}
      - name: On a tie an edge takes the Marvel die
        given: {edges: 1}
        dice: [2, 2, 5, 4]
        expect: {total: 11, marvel: 4}
      - name: An edge can make a roll perfect
        given: {edges: 1}
        dice: [6, 6, 6, M]
        expect: {total: 18, perfect: yes}
      - name: A trouble takes M before a 6, and keeps the 6 it rolls
        given: {troubles: 1}
        dice: [6, M, 2, 6]
        expect: {total: 14, marvel: 6, fantastic: no}
      - name: A trouble keeps the worse face
        given: {troubles: 1}
        dice: [1, 4, 2, M]
        expect: {total: 7, marvel: 4, fantastic: no}
      - name: On a tie a trouble takes a plain die
        given: {troubles: 1}
        dice: [2, 5, 5, 3]
        expect: {total: 10, marvel: 5}
      - name: Each trouble chooses afresh
        given: {troubles: 2}
        dice: [6, 3, 5, 1, 2]
        expect: {total: 6, marvel: 3}
      - {name: Odds of 12 or more, of: total >= 12, chance: 104/216}
      - {name: Odds of 12 or more with a trouble, given: {troubles: 1}, of: total >= 12, chance: 345/1296}
      - {name: One roll in six is Fantastic, of: fantastic, chance: 1/6}
      - {name: Two d6 average 7 and the Marvel die 26/6, of: total, mean: 34/3}

  three_dice:
    title: Edges & Troubles
    about: >-
      Each **edge** left over rerolls the worst die and keeps the better face. Each **trouble** rerolls the best die and
      keeps the worse. Choose the die afresh every time. A perfect first roll stands.
    source: Fan transcription, not checked against print
    notes:
      - "Ruling: an edge goes to the worst die, though a player may pick another."
      - "Ruling: when dice tie, an edge takes the Marvel die first and a trouble takes a plain die first."
    inputs:
      net_edges: {type: int, signed: yes, label: Edges less troubles}
    steps:
      helped: {label: Rolling with an edge, formula: net_edges > 0}
      showing:
        label: The dice
        for: reroll in 1..abs(net_edges)
        start:
          first_die: d6
          marvel_face: roll(marvel_die)
          last_die: d6
        # Only a perfect first roll stands; after that, every edge or trouble is rolled.
        while: reroll > 1 or not (first_die == 6 and marvel_face == marvel_die.M and last_die == 6)
        steps:
          chosen:
            label: Die to reroll
            one_of: [first, middle, last]
            when:
              helped and marvel_face.standing <= min(first_die, last_die): middle
              helped: if first_die <= last_die then first else last
              marvel_face.standing > max(first_die, last_die): middle
              otherwise: if first_die >= last_die then first else last
          new_face:
            label: Marvel die rerolled
            formula: if chosen == middle then roll(marvel_die) else marvel_face
        next:
          first_die:
            when:
              chosen != first: first_die
              helped: max(first_die, d6)
              otherwise: min(first_die, d6)
          marvel_face:
            when:
              helped and new_face.standing > marvel_face.standing: new_face
              not helped and new_face.standing < marvel_face.standing: new_face
              otherwise: marvel_face
          last_die:
            when:
              chosen != last: last_die
              helped: max(last_die, d6)
              otherwise: min(last_die, d6)
      marvel: {label: Marvel die's worth, formula: showing.marvel_face.worth}
      total: {label: Dice total, formula: showing.first_die + marvel + showing.last_die}
      fantastic: {label: Fantastic, formula: showing.marvel_face == marvel_die.M}
      perfect: {label: Perfect, formula: fantastic and showing.first_die == 6 and showing.last_die == 6}
    returns: [total, marvel, fantastic, perfect]
    examples:
      - name: A perfect first roll spends no edge
        given: {net_edges: +2}
        dice: [6, M, 6]
        expect: {total: 18, perfect: yes}
      - name: Every edge is rolled, even once the dice have become perfect
        given: {net_edges: +2}
        dice: [2, M, 6, 6, 1]
        expect: {total: 18, perfect: yes}
      - name: An edge never lowers the Marvel die
        given: {net_edges: +1}
        dice: [5, 4, 6, 2]
        expect: {total: 15, marvel: 4}
      - name: A trouble never raises a plain die
        given: {net_edges: −1}
        dice: [4, 2, 3, 6]
        expect: {total: 9}

  action_check:
    title: Action Check
    about: Add the ability to an action roll. Meet the target number to succeed; a perfect roll always does.
    source: Fan transcription, not checked against print
    notes:
      - An M on a failure still earns some small benefit.
    inputs:
      ability: {type: int, signed: yes}
      target: {type: int, label: Target number}
      edges: rerolls
      troubles: rerolls
    steps:
      rolled: {label: The roll, formula: "action_roll(edges, troubles)"}
      total: {label: Total with ability, formula: rolled.total + ability}
      success: {label: Success, formula: total >= target or rolled.perfect}
    returns: {total: total, marvel: rolled.marvel, fantastic: rolled.fantastic, success: success}
    examples:
      - name: Meeting the target is enough
        given: {ability: +3, target: 14}
        dice: [4, 5, 2]
        expect: {total: 14, marvel: 5, fantastic: no, success: yes}
      - name: An M can still fail
        given: {ability: −1, target: 13}
        dice: [3, M, 4]
        expect: {total: 12, marvel: 6, fantastic: yes, success: no}
      - name: A perfect roll meets any target
        given: {ability: 0, target: 40}
        dice: [6, M, 6]
        expect: {total: 18, success: yes}
      - name: An edge saves the check
        given: {ability: +2, target: 15, edges: 1}
        dice: [1, 3, 4, 6]
        expect: {total: 15, success: yes}
      - {name: Only a perfect roll meets 40, given: {ability: 0, target: 40}, of: success, chance: 1/216}

  target_number:
    title: Target Number
    about: Start from $(base_target), then add the character's rank and the modifier for difficulty.
    source: Rules text
    inputs:
      rank: rank
      difficulty: {type: difficulties, default: Challenging}
    formula: base_target + rank + difficulty.modifier
    examples:
      - {given: {rank: 4}, expect: 14}
      - {given: {rank: 1, difficulty: Trivial}, expect: 5}
      - {given: {rank: 6, difficulty: Absurd}, expect: 22}

  damage:
    title: Damage
    about: >-
      Take any reduction off the multiplier; below 1, there is no damage. Otherwise multiply the Marvel die by it
      and add the ability. A Fantastic hit does ×$(fantastic_factor) damage.
    source: Fan transcription, not checked against print
    inputs:
      marvel: {type: int, label: Marvel die}
      multiplier: int
      ability: {type: int, signed: yes}
      reduction: reduction
      fantastic: {type: bool, default: no}
    steps:
      reduced: {label: Multiplier after reduction, formula: multiplier - reduction}
      plain:
        label: Ordinary damage
        when:
          reduced < 1: 0
          otherwise: max(marvel * reduced + ability, 0)
      dealt: {label: Damage dealt, formula: if fantastic then plain * fantastic_factor else plain}
    returns: dealt
    examples:
      - {given: {marvel: 5, multiplier: 4, ability: 3}, expect: 23}
      - {given: {marvel: 6, multiplier: 7, ability: 3, reduction: 2, fantastic: yes}, expect: 66}
      - name: A multiplier reduced to 1 still hurts
        given: {marvel: 4, multiplier: 3, ability: 5, reduction: 2}
        expect: 9
      - name: A multiplier reduced to 0 loses the ability too
        given: {marvel: 6, multiplier: 2, ability: 5, reduction: 2, fantastic: yes}
        expect: 0
      - name: Damage is never negative
        given: {marvel: 2, multiplier: 1, ability: −3}
        expect: 0

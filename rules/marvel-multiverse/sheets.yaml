# What to print. The footer gives the credit, so only the reference names the source of each rule.
sheets:
  screen:
    title: Narrator's Screen
    layout: screen
    panels:
      - title: Action Checks
        show:
          - &action_roll {rule: action_roll, inputs: no, source: no}
          - &marvel_die
            table: marvel_die
            rows: [M, 6]
            source: no
          - &edges {rule: three_dice, inputs: no, source: no}
          - &action_check {rule: action_check, inputs: no, source: no}
          - {rule: target_number, inputs: no, source: no}
          - &difficulties {table: difficulties, source: no}
          - grid: target_number
            title: Target Numbers by Rank
            about: no
            down: {difficulty: [Trivial, Easy, Routine, Challenging, Difficult, Ridiculous, Absurd]}
            across: {rank: 1..6}
          - &odds
            grid: three_dice
            title: Odds of Success
            about: The dice must show the target number less the ability.
            down: {net_edges: [+2, +1, 0, −1, −2]}
            cell:
              8+: chance(total >= 8)
              10+: chance(total >= 10)
              12+: chance(total >= 12)
              14+: chance(total >= 14)
              16+: chance(total >= 16)
          - {chart: action_roll, title: What the Dice Show, of: total}

      - title: Lifting & Throwing
        show:
          - &size_gap
            rule: size_gap
            inputs: no
            source: no
            example: {given: {object: Huge, mighty: 1}}
          - &handling {rule: handling, inputs: no, source: no}
          - &lift {rule: lift, inputs: no, source: no}
          - grid: lift
            title: Chance to Lift
            about: At a size gap of 1. Add Mighty to Melee first.
            given: {object: Big}
            down: {melee: [0, +1, +2, +3, +4, +5, +6, +7]}
            across: {rank: 1..6}
            cell: chance(result)
          - &throw {rule: throw, inputs: no, source: no}
          - &ranges {table: throwing_ranges, source: no}
          - &reach
            grid: throw
            title: Range by Mighty
            about: In spaces, for a character of Average size.
            given: {distance: 0}
            down: {object: [Little, Small, Average, Big, Huge, Gigantic, Titanic]}
            across: {mighty: 0..4}
            cell: range

      - title: Objects in a Fight
        show:
          - &weapons {rule: improvised_attack, inputs: no, source: no}
          - &sizes {table: sizes, source: no}
          - &attack_object {rule: attack_object, inputs: no, source: no}
          - grid: attack_object
            title: Shooting a Still Object
            about: The target number for a ranged attack.
            given: {rank: 1, ability: 0, reach: ranged}
            down: {object: [Miniature, Tiny, Little, Small, Average, Big, Huge, Gigantic, Titanic]}
            across: {size: [Little, Small, Average, Big, Huge]}
            cell: target

      - title: Damage & Knockback
        show:
          - &damage
            rule: damage
            inputs: no
            source: no
            example: {given: {marvel: 5, multiplier: 4, ability: +3, reduction: 1}}
          - &knockback_attack {rule: knockback_attack, inputs: no, source: no}
          - &knockback {rule: knockback, inputs: no, source: no}
          - grid: knockback_attack
            title: Chance of Knockback
            about: For a Mighty attacker with Melee +5.
            given: {rank: 4, melee: +5, mighty: 1, path: []}
            down: {edges: 0..3}
            across: {defense: [12, 14, 16, 18, 20, 22]}
            cell: chance(distance > 0)
          - &plow {rule: plow, inputs: no, source: no}
          - {table: obstacles, source: no}

  players:
    title: Player's Guide
    audience: players
    panels:
      - title: Action Checks
        show:
          - *action_roll
          - *marvel_die
          - *edges
          - *action_check
          - {rule: target_number, inputs: no, source: no, example: {given: {rank: 4, difficulty: Difficult}}}
          - *difficulties
          - *odds
      - title: Lifting & Throwing
        show: [*size_gap, *handling, *lift, *throw, *ranges, *reach, *sizes]
      - title: In a Fight
        show: [*damage, *weapons, *attack_object, *knockback_attack, *knockback, *plow]

  reference:
    title: Reference

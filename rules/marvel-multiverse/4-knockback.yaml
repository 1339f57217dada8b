types:
  barrier:
    fields:
      thing: obstacles
      at: {type: spaces, label: Spaces from the start}

options:
  knockback_spaces: {type: spaces, default: 5, about: Spaces of knockback for each point of the multiplier.}
  plow_on_tie: {type: bool, default: no, about: Whether damage equal to a threshold breaks through.}

tables:
  obstacles:
    title: Obstacles
    heading: Obstacle
    source: The walls are rules text; the rest is a fan transcription, not checked against print
    columns:
      threshold: {type: int, min: 0, label: Threshold}
    rows:
      Window: 5
      Awning: 10
      Door: 10
      Interior wall: 20
      Exterior wall: 40
      Car: 40
      Airplane: 50
      Battleship: 100

rules:
  knockback:
    title: Knockback Distance
    about: The target flies $(knockback_spaces) spaces for each point of the damage multiplier left after reduction.
    source: Fan transcription, not checked against print
    inputs:
      multiplier: int
      reduction: reduction
    formula: knockback_spaces * max(multiplier - reduction, 0)
    examples:
      - {given: {multiplier: 3}, expect: 15}
      - {given: {multiplier: 9, reduction: 2}, expect: 35}
      - {given: {multiplier: 2, reduction: 3}, expect: 0}

  plow:
    title: Plowing Through Things
    about: >-
      Anyone thrown, knocked back, ramming or falling meets each obstacle in turn. If the damage left beats its
      **threshold**, they break through and the threshold comes off that damage. If not, they stop there.
    source: Rules text
    notes:
      - They leave a hole of their own size, and take no further damage.
      - 'Ruling: damage equal to the threshold $(if plow_on_tie then "breaks" else "does not break") through.'
      - The damage of a fall is not covered here.
    inputs:
      damage: {type: int, min: 0}
      distance: spaces
      path: list of barrier
      size: character_size
    require: &nearest_first
      all(path[n - 1].at <= path[n].at for n in 2..length(path)): List the obstacles in order, nearest first.
    steps:
      flight:
        label: The flight
        for: obstacle in path
        start:
          broken: {label: Obstacles broken, formula: 0}
          left: {label: Damage left, formula: damage}
          travelled: {label: Spaces travelled, formula: distance}
          stopped_by: {label: Stopped by, type: obstacles or none, formula: none}
        while: stopped_by == none and obstacle.at <= distance
        steps:
          threshold: {label: Threshold, formula: obstacle.thing.threshold}
          breaks: {label: Breaks through, formula: left > threshold or (plow_on_tie and left == threshold)}
        next:
          broken: if breaks then broken + 1 else broken
          left: if breaks then left - threshold else left
          travelled: if breaks then travelled else obstacle.at
          stopped_by: if breaks then none else obstacle.thing
      hole: {label: Size of the hole, formula: if flight.broken > 0 then size else none}
    returns:
      broken: flight.broken
      left: flight.left
      travelled: flight.travelled
      stopped_by: flight.stopped_by
      hole: hole
    examples:
      - name: Nothing in the way
        given: {damage: 17, distance: 9, path: []}
        expect: {broken: 0, left: 17, travelled: 9, stopped_by: none, hole: none}
      - name: Through a window and a door, and into a car
        given:
          damage: 47
          distance: 25
          size: Big
          path: [{thing: Window, at: 1}, {thing: Door, at: 6}, {thing: Car, at: 13}, {thing: Window, at: 14}]
        expect: {broken: 2, left: 32, travelled: 13, stopped_by: Car, hole: Big}
      - name: Equal damage stops
        given: {damage: 20, distance: 15, path: [{thing: Interior wall, at: 3}]}
        expect: {broken: 0, left: 20, travelled: 3, stopped_by: Interior wall, hole: none}
      - name: Equal damage breaks through, if the table prefers
        given: {damage: 20, distance: 15, path: [{thing: Interior wall, at: 3}]}
        options: {plow_on_tie: yes}
        expect: {broken: 1, left: 0, travelled: 15, stopped_by: none, hole: Average}
      - name: The last space counts, and the one beyond does not
        given: {damage: 18, distance: 7, path: [{thing: Awning, at: 7}, {thing: Window, at: 7}, {thing: Car, at: 8}]}
        expect: {broken: 2, left: 3, travelled: 7, stopped_by: none}
      - {given: {damage: 50, distance: 9, path: [{thing: Door, at: 4}, {thing: Door, at: 3}]}, error: nearest first}

  knockback_attack:
    title: Knockback Attack
    about: >-
      Make a close attack with a multiplier of rank plus Mighty. On a **Fantastic success**, a Mighty attacker may also
      knock the target back, to plow through things with the whole of the damage.
    source: Rules text
    inputs:
      rank: rank
      melee: {type: int, signed: yes}
      defense: int
      path: list of barrier
      mighty: mighty
      reduction: reduction
      knock: {type: bool, default: yes, label: Chooses to knock back}
      edges: rerolls
      troubles: rerolls
    require: *nearest_first
    steps:
      attack: {label: The attack, formula: "action_check(melee, defense, edges, troubles)"}
      multiplier: {label: Damage multiplier, formula: rank + mighty}
      damage:
        label: Damage
        when:
          attack.success: damage(attack.marvel, multiplier, melee, reduction, attack.fantastic)
          otherwise: 0
      knocked: {label: Knocked back, formula: knock and mighty > 0 and attack.success and attack.fantastic}
      distance:
        label: Spaces of knockback
        when:
          knocked: knockback(multiplier, reduction)
          otherwise: 0
      flight:
        label: The flight
        when:
          knocked: plow(damage, distance, path)
          otherwise: none
      broken: {label: Obstacles broken, formula: if flight == none then 0 else flight.broken}
      left: {label: Damage left, formula: if flight == none then 0 else flight.left}
      travelled: {label: Spaces travelled, formula: if flight == none then 0 else flight.travelled}
    returns:
      total: attack.total
      hit: attack.success
      damage: damage
      distance: distance
      broken: broken
      left: left
      travelled: travelled
    examples:
      - name: The game's example, a punch through four walls
        given:
          rank: 5
          melee: 8
          mighty: 4
          defense: 17
          reduction: 1
          path:
            - {thing: Exterior wall, at: 2}
            - {thing: Interior wall, at: 7}
            - {thing: Interior wall, at: 12}
            - {thing: Interior wall, at: 17}
            - {thing: Interior wall, at: 22}
        dice: [3, M, 6]
        expect: {total: 23, hit: yes, damage: 112, distance: 40, broken: 4, left: 12, travelled: 22}
      - name: Every number differs
        given:
          rank: 4
          melee: 7
          mighty: 3
          defense: 16
          reduction: 2
          path: [{thing: Airplane, at: 9}, {thing: Exterior wall, at: 13}]
        dice: [1, M, 5]
        expect: {total: 19, hit: yes, damage: 74, distance: 25, broken: 1, left: 24, travelled: 13}
      - name: The attacker holds back
        given: {rank: 4, melee: 7, mighty: 3, defense: 16, knock: no, path: [{thing: Window, at: 0}]}
        dice: [1, M, 5]
        expect: {hit: yes, damage: 98, distance: 0, broken: 0, left: 0, travelled: 0}
      - name: No knockback without Mighty
        given: {rank: 4, melee: 7, defense: 16, path: []}
        dice: [1, M, 5]
        expect: {hit: yes, damage: 62, distance: 0, left: 0}
      - name: No knockback on an ordinary hit
        given: {rank: 4, melee: 7, mighty: 3, defense: 16, path: []}
        dice: [1, 6, 5]
        expect: {hit: yes, damage: 49, distance: 0, left: 0}
      - name: No knockback on a Fantastic miss
        given: {rank: 4, melee: 7, mighty: 3, defense: 20, path: []}
        dice: [1, M, 5]
        expect: {total: 19, hit: no, damage: 0, distance: 0, left: 0}
      - name: A path out of order is refused before the roll
        given: {rank: 4, melee: 7, defense: 20, path: [{thing: Door, at: 4}, {thing: Door, at: 3}]}
        dice: []
        error: nearest first

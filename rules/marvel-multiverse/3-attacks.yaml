types:
  foe:
    fields:
      defense: int
      reduction: reduction

options:
  throw_with:
    one_of: [melee, agility]
    default: melee
    about: The ability that a throw uses. Under agility, Mighty is left out of a throw's multiplier.
  small_weapon_penalty: {type: bool, default: yes, about: Whether a small object's negative attack modifier applies.}
  still_target: {type: int, default: 10, about: The target number to shoot a still object of the attacker's size.}
  easier_per_size: {type: int, default: 1, about: What each size above the attacker takes off that number.}
  base_defense: {type: int, default: 10, about: A character's Agility defense before their Agility is added.}

rules:
  improvised_attack:
    title: Objects as Weapons
    about: >-
      Swing or throw anything you can carry. Roll once, add your ability and the object's attack, and compare with each
      defense; everyone hit takes full damage.

      The **multiplier** is your rank plus the best one of Mighty, the object's multiplier and any other bonus. A
      Fantastic hit does ×$(fantastic_factor) damage and destroys the weapon.
    source: Rules text
    notes:
      - The number of targets is a ceiling. The Narrator says how many are really in reach.
      - >-
        Ruling: to count targets, read one row smaller per size the attacker is above Average, or one larger per size
        below.
      - 'Ruling: a small object $(if small_weapon_penalty then "keeps" else "ignores") its negative attack modifier.'
      - 'Ruling: throws use $(if throw_with == melee then "Melee, and add" else "Agility, and do not add") Mighty.'
    inputs:
      object: sizes
      rank: rank
      ability: {type: int, signed: yes}
      targets: list of foe
      size: character_size
      mighty: mighty
      size_shift: modifier
      bonus: {type: modifier, label: Other multiplier bonus}
      distance: {type: spaces or none, default: none, about: Give a distance to throw the object.}
      target_size: character_size
      edges: rerolls
      troubles: rerolls
    require:
      handling(object, size, mighty, size_shift) == carry: The object is too big for this character to swing or throw.
      band != out_of_range: The throw is out of range.
      length(targets) > 0: An attack needs at least one target.
      length(targets) <= most_targets: Too many targets; this object can hit at most $(most_targets) of that size.
    steps:
      band:
        label: The throw
        formula: if distance == none then none else throw(object, distance, size, mighty, size_shift).band
      most_targets:
        label: Most targets it can hit
        formula: shift(object, position(sizes.average) - position(target_size)).targets
      range_trouble: {label: Trouble for a long throw, formula: if band == trouble then 1 else 0}
      rolled: {label: The roll, formula: three_dice(edges - troubles - range_trouble)}
      object_attack:
        label: Object's attack modifier
        formula: if small_weapon_penalty then object.attack else max(object.attack, 0)
      total: {label: Attack total, formula: rolled.total + ability + object_attack}
      might:
        label: Mighty that counts
        formula: if distance != none and throw_with == agility then 0 else mighty
      multiplier: {label: Damage multiplier, formula: "rank + max(might, bonus, object.multiplier)"}
      hits: {label: Hits, formula: list(total >= target.defense or rolled.perfect for target in targets)}
      damage:
        label: Damage to each
        formula: >-
          list(if hits[n] then damage(rolled.marvel, multiplier, ability, targets[n].reduction, rolled.fantastic) else 0
          for n in 1..length(targets))
      destroyed: {label: Weapon destroyed, formula: rolled.fantastic and any(hits)}
    returns:
      total: total
      fantastic: rolled.fantastic
      multiplier: multiplier
      hits: hits
      damage: damage
      destroyed: destroyed
    examples:
      - name: The game's example, a car swung at two foes
        given: {object: Big, rank: 4, ability: 5, mighty: 1, targets: [{defense: 11}, {defense: 11}]}
        dice: [3, 5, 2]
        expect: {total: 16, fantastic: no, multiplier: 5, hits: [yes, yes], damage: [30, 30], destroyed: no}
      - name: Each target has their own defense and reduction
        given:
          object: Huge
          rank: 3
          ability: 7
          mighty: 4
          targets: [{defense: 21, reduction: 1}, {defense: 22}, {defense: 13, reduction: 9}]
        dice: [1, 5, 6]
        expect: {total: 21, multiplier: 7, hits: [yes, no, yes], damage: [37, 0, 0]}
      - name: A Fantastic hit destroys the weapon
        given: {object: Average, rank: 2, ability: 3, bonus: 1, targets: [{defense: 12}]}
        dice: [1, M, 4]
        expect: {total: 14, fantastic: yes, multiplier: 3, damage: [42], destroyed: yes}
      - name: A Fantastic miss does not
        given: {object: Tiny, rank: 2, ability: 1, targets: [{defense: 10}]}
        dice: [1, M, 4]
        expect: {total: 9, fantastic: yes, hits: [no], damage: [0], destroyed: no}
      - name: Without the penalty the brick hits
        given: {object: Tiny, rank: 2, ability: 1, targets: [{defense: 10}]}
        options: {small_weapon_penalty: no}
        dice: [1, M, 4]
        expect: {total: 12, hits: [yes], damage: [26]}
      - name: Only the best bonus counts, and a perfect roll always hits
        given: {object: Gigantic, rank: 5, ability: 1, mighty: 3, bonus: 2, targets: [{defense: 50}]}
        dice: [6, M, 6]
        expect: {total: 22, multiplier: 9, hits: [yes], damage: [110]}
      - name: A throw within range has no trouble
        given: {object: Big, rank: 4, ability: 2, mighty: 3, distance: 10, targets: [{defense: 11}]}
        dice: [6, 5, 1]
        expect: {total: 15, multiplier: 7, damage: [37]}
      - name: A throw with Agility leaves Mighty out
        given: {object: Big, rank: 4, ability: 2, mighty: 3, distance: 10, targets: [{defense: 11}]}
        options: {throw_with: agility}
        dice: [6, 5, 1]
        expect: {multiplier: 5, damage: [27]}
      - name: A swing keeps Mighty either way
        given: {object: Big, rank: 4, ability: 2, mighty: 3, targets: [{defense: 11}]}
        options: {throw_with: agility}
        dice: [6, 5, 1]
        expect: {multiplier: 7}
      - name: A long throw adds a trouble
        given: {object: Average, rank: 1, ability: 3, distance: 6, targets: [{defense: 12}]}
        dice: [6, 4, 2, 1]
        expect: {total: 10, hits: [no]}
      - name: That trouble may be a tenth
        given: {object: Average, rank: 1, ability: 0, distance: 6, troubles: 9, targets: [{defense: 12}]}
        dice: [5, 3, 2, 5, 5, 5, 5, 5, 5, 5, 5, 5, 1]
        expect: {total: 6}
      - name: Small foes are hit in greater numbers
        given: {object: Average, rank: 1, ability: 2, target_size: Small, targets: [{defense: 9}, {defense: 14}]}
        dice: [3, 4, 1]
        expect: {hits: [yes, no], damage: [6, 0]}
      - name: Big foes are hit in smaller numbers
        given: {object: Big, rank: 4, ability: 5, mighty: 1, target_size: Big, targets: [{defense: 9}, {defense: 9}]}
        error: at most 1
      - {given: {object: Big, rank: 4, ability: 5, targets: [{defense: 11}]}, error: too big}
      - {given: {object: Average, rank: 4, ability: 5, distance: 11, targets: [{defense: 11}]}, error: out of range}
      - {given: {object: Average, rank: 4, ability: 5, targets: []}, error: at least one target}

  attack_object:
    title: Attacking Objects
    about: >-
      A **close attack** on a still object always hits; roll only for damage. **At range** the target number is
      $(still_target), less $(easier_per_size) for each size the object is above the attacker, or more if below.

      Against a **held object or a vehicle**, use its user's Agility defense less the object's attack. If it is hit, the
      user keeps hold or control with an Agility check against the damage.
    source: Rules text
    notes:
      - Roll with your ability alone. The damage multiplier is your rank plus any bonus.
      - Whether the object breaks is the Narrator's call. Simple things outlast complex ones; go with what is most fun.
      - "Ruling: larger things are easier to hit."
    inputs:
      object: sizes
      rank: rank
      ability: {type: int, signed: yes}
      use: {one_of: [still, held, vehicle], default: still}
      reach: {one_of: [close, ranged], default: close}
      size: {type: character_size, label: Attacker's size}
      bonus: {type: modifier, label: Multiplier bonus}
      agility: {type: modifier, label: User's Agility}
      defense: {type: int or none, default: none, label: User's Agility defense}
      edges: rerolls
      troubles: rerolls
    steps:
      target:
        label: Target number
        when:
          use != still: default(defense, base_defense + agility) - object.attack
          reach == ranged: still_target - easier_per_size * (position(object) - position(size))
          otherwise: none
      rolled: {label: The roll, formula: "action_roll(edges, troubles)"}
      hit: {label: Hit, formula: target == none or rolled.total + ability >= target or rolled.perfect}
      damage:
        label: Damage
        when:
          hit: damage(rolled.marvel, rank + bonus, ability, fantastic = rolled.fantastic)
          otherwise: 0
      kept:
        label: User keeps hold or control
        when:
          use == still or not hit: none
          damage == 0: yes
          otherwise: action_check(agility, damage).success
    returns: [target, hit, damage, kept]
    examples:
      - name: A still object in reach cannot be missed
        given: {object: Tiny, rank: 3, ability: 4, bonus: 2}
        dice: [1, 2, 1]
        expect: {target: none, hit: yes, damage: 14, kept: none}
      - name: A truck is easy to shoot
        given: {object: Huge, rank: 3, ability: 1, reach: ranged}
        dice: [1, 4, 2]
        expect: {target: 8, hit: yes, damage: 13, kept: none}
      - name: A brick is hard for a Big attacker to shoot
        given: {object: Tiny, rank: 3, ability: 1, reach: ranged, size: Big}
        dice: [5, 4, 3]
        expect: {target: 14, hit: no, damage: 0, kept: none}
      - name: A held thing is knocked loose
        given: {object: Little, rank: 3, ability: 5, use: held, agility: 1}
        dice: [2, 4, 2, 6, 5, 4]
        expect: {target: 13, hit: yes, damage: 17, kept: no}
      - name: The driver keeps control, without the attacker's edge
        given: {object: Big, rank: 2, ability: 3, use: vehicle, reach: ranged, agility: 4, defense: 17, edges: 1}
        dice: [1, 5, 6, 2, 3, 2, 4]
        expect: {target: 16, hit: yes, damage: 13, kept: yes}
      - name: A miss needs no check
        given: {object: Big, rank: 2, ability: 3, use: vehicle, agility: 4}
        dice: [1, 5, 3]
        expect: {target: 13, hit: no, damage: 0, kept: none}
      - name: A harmless hit needs no check
        given: {object: Average, rank: 1, ability: −2, use: held}
        dice: [6, 2, 5]
        expect: {target: 10, hit: yes, damage: 0, kept: yes}
      - name: Perfect rolls on both sides
        given: {object: Tiny, rank: 4, ability: 1, use: held, defense: 30}
        dice: [6, M, 6, 6, M, 6]
        expect: {target: 33, hit: yes, damage: 50, kept: yes}

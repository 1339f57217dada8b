types:
  adjustment: {type: rank, min: −4d, max: +4d, default: 0d, signed: yes, label: Condition and thickness}
  breakage: {one_of: [unharmed, small_hole, big_hole]}

options:
  structure_rolled: {type: bool, default: yes, about: "Whether Structure is rolled, or halved to give a threshold."}

tables:
  materials:
    title: Materials
    heading: Material
    about: Nothing harms pure Ozymandium.
    source: Fan transcription, not checked against print
    columns:
      structure: {type: rank or none, label: Structure}
    rows:
      Cloth | Drywall | Glass | Ice | Rope: 2d
      Plastic | Rubber | Wood: 4d
      Brick | Bulletproof glass | Hardwood: 6d
      Asphalt | Concrete | Machinery: 8d
      Iron | Stone: 10d
      Steel: 12d
      Diamond | Titanium: 14d
      Advanced alloy | Magical metal: 18d
      Ozymandium alloy: 24d
      Pure Ozymandium: none

  holes:
    title: Making Holes
    about: A small hole may be a bend instead.
    source: Rules text
    by:
      net: {type: int, label: Net successes}
    columns:
      result: {type: breakage, label: Result}
    rows:
      0 or less: unharmed
      1–2: small_hole
      3 or more: big_hole

rules:
  smash:
    title: Smashing
    about: Roll Might or a power against the material's Structure, which the GM may adjust for condition and thickness.
    source: Rules text
    notes:
      - Use a machine's Body as its Structure.
      - >-
        Ruling: $(if structure_rolled then "the Structure is rolled, as an opponent's rank would be"
        else "the threshold is half the Structure, rounded down, and at least 0").
    inputs:
      rank: rank
      material: materials
      adjust: adjustment
    steps:
      structure:
        label: Structure
        formula: if material.structure == none then none else material.structure + adjust
      net:
        label: Net successes
        when:
          structure == none: none
          structure_rolled: opposed(rank, structure).net
          otherwise: challenge(rank, max(floor(structure / 2d), 0)).net
      result: {label: Result, formula: if net == none then unharmed else holes(net).result}
    returns: [structure, net, result]
    examples:
      - {given: {rank: 2d, material: Glass}, dice: [2, 4, 6, 1], expect: {structure: 2d, net: 0, result: unharmed}}
      - {given: {rank: 2d, material: Glass}, dice: [6, 4, 2, 1], expect: {net: 2, result: small_hole}}
      - name: Structure below 0d still rolls one die
        given: {rank: 2d, material: Rope, adjust: −4d}
        dice: [6, 6, 6]
        expect: {structure: −2d, net: 3, result: big_hole}
      - name: A fixed threshold rounds down
        given: {rank: 2d, material: Wood, adjust: +1d}
        options: {structure_rolled: no}
        dice: [6, 2]
        expect: {structure: 5d, net: 1, result: small_hole}
      - name: A fixed threshold is never below 0
        given: {rank: 1d, material: Ice, adjust: −4d}
        options: {structure_rolled: no}
        dice: [1]
        expect: {net: 0, result: unharmed}
      - given: {rank: 24d, material: Pure Ozymandium}
        dice: []
        expect: {structure: none, net: none, result: unharmed}
      - {given: {rank: 2d, material: Wood, adjust: +5d}, error: adjust}

  breach:
    title: Breaking Through
    about: >-
      A very thick object has **layers**, and each takes a big hole. Successes never carry over to the next attempt.
    source: Rules text
    inputs:
      rank: rank
      material: materials
      layers: {type: int, min: 1}
      attempts: {type: int, min: 0}
      adjust: adjustment
    steps:
      work:
        label: The attempts
        for: attempt in 1..attempts
        start:
          broken: {label: Layers broken, formula: 0}
          used: {label: Attempts used, formula: 0}
        while: broken < layers
        next:
          broken: if smash(rank, material, adjust).result == big_hole then broken + 1 else broken
          used: attempt
    returns:
      through: work.broken == layers
      used: work.used
    examples:
      - name: Work stops once it is through
        given: {rank: 2d, material: Ice, layers: 2, attempts: 5}
        dice: [6, 6, 1, 1, 1, 1, 1, 1, 6, 2, 3, 5]
        expect: {through: yes, used: 3}
      - name: Small holes do not add up
        given: {rank: 1d, material: Ice, layers: 1, attempts: 2, adjust: −1d}
        dice: [6, 1, 6, 1]
        expect: {through: no, used: 2}
      - {given: {rank: 9d, material: Pure Ozymandium, layers: 1, attempts: 3}, dice: [], expect: {through: no, used: 3}}
      - {given: {rank: 9d, material: Ice, layers: 0, attempts: 1}, error: layers}

  cover:
    title: Attacking Through Cover
    about: >-
      An attack passes through cover only if its rank is **higher than the Structure**. The target then defends with the
      better of that Structure and their own defense. An attacker who cannot get through may smash the cover instead.
    source: Rules text
    inputs:
      attack: rank
      structure: rank
      defense: {type: rank, default: 0d, label: Target's own defense}
    steps:
      penetrates: {label: Gets through, formula: attack > structure}
      best: {label: Defense, formula: "if penetrates then max(structure, defense) else none"}
    returns: {penetrates: penetrates, defense: best}
    examples:
      - {given: {attack: 6d, structure: 6d, defense: 9d}, expect: {penetrates: no, defense: none}}
      - {given: {attack: 7d, structure: 6d}, expect: {penetrates: yes, defense: 6d}}
      - {given: {attack: 7d, structure: 6d, defense: 9d}, expect: {penetrates: yes, defense: 9d}}

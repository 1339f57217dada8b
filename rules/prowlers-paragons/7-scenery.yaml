options:
  scenery_bonus: {type: rank, default: 1d, about: What a piece of scenery adds to an attack.}
  scenery_cap: {type: rank, default: 6d, about: How far an attack can exceed the object's own rank.}
  super_strength: {type: rank, default: 7d, about: The least Might that wears scenery out.}
  wear_per_page: {type: rank, min: 0d, default: 2d, about: The Structure lost each page in super-strong hands.}

tables:
  scenery:
    title: Scenery
    heading: Object
    source: &transcribed Fan transcription, not checked against print
    columns:
      structure: {type: rank, label: Structure}
    rows:
      Mailbox: 4d
      Heavy door | Motorcycle: 5d
      Brick wall | Telephone pole: 6d
      Dumpster | Sedan | Statue: 7d
      Big statue | Fighter jet | Humvee: 8d
      Airliner | Bus | Huge tree | Yacht: 9d
      18-wheeler | Giant statue: 10d
      Ferris wheel | Tank: 11d
      Vault door: 12d

  massive_objects:
    title: Massive Objects
    heading: Object
    source: *transcribed
    columns:
      weight: {type: rank, label: Weight rank}
    rows:
      Statue of Liberty: 14d
      Freight train: 16d
      Destroyer | Eiffel Tower | Freighter: 18d
      London Eye: 19d
      Aircraft carrier | Ocean liner: 21d
      Skyscraper: 22d
      Empire State Building: 23d
      Burj Khalifa | Golden Gate Bridge: 24d
      Great Pyramid: 26d
      Mount Everest: 40d
      Moon: 63d
      Earth: 69d

rules:
  scenery_attack:
    title: Scenery as a Weapon
    about: >-
      Add $(scenery_bonus) to Might to **throw** a thing, or to your close-combat rank to **swing** it. The attack is
      **capped** at the thing's Structure plus $(scenery_cap). In super-strong hands it loses $(wear_per_page) of
      Structure for each page of use.
    source: Rules text
    notes:
      - Use a machine's Body as its Structure.
      - "Ruling: super-strong means Might $(super_strength) or more."
      - "Ruling: at Structure 0d or less the thing is wrecked, and no longer a weapon."
    inputs:
      might: trait
      object: scenery
      adjust: adjustment
      pages_used: {type: elapsed, label: Pages already used}
      thrown: {type: bool, default: no}
      close: {type: rank or none, default: none, label: "Close-combat rank, if not Might"}
    steps:
      wear: {label: Structure worn away, formula: if might >= super_strength then wear_per_page * pages_used else 0d}
      structure: {label: Structure left, formula: object.structure + adjust - wear}
      cap: {label: Cap, formula: if structure > 0d then structure + scenery_cap else none}
      wielded: {label: Wielder's rank, formula: "if thrown then might else default(close, might)"}
      rank: {label: Attack rank, formula: "if cap == none then none else min(wielded + scenery_bonus, cap)"}
    returns: [structure, cap, rank]
    examples:
      - {name: The game's motorcycle, given: {might: 12d, object: Motorcycle}, expect: {cap: 11d, rank: 11d}}
      - name: The game's thick telephone pole
        given: {might: 10d, object: Telephone pole, adjust: +1d}
        expect: {structure: 7d, cap: 13d, rank: 11d}
      - {name: A swing uses close combat, given: {might: 8d, object: Sedan, close: 10d}, expect: {rank: 11d}}
      - {name: A throw uses Might, given: {might: 8d, object: Sedan, close: 10d, thrown: yes}, expect: {rank: 9d}}
      - {given: {might: 6d, object: Mailbox, pages_used: 5}, expect: {structure: 4d, cap: 10d, rank: 7d}}
      - {given: {might: 7d, object: Motorcycle, pages_used: 2}, expect: {structure: 1d, cap: 7d, rank: 7d}}
      - {given: {might: 7d, object: Mailbox, pages_used: 2}, expect: {structure: 0d, cap: none, rank: none}}

  massive_attack:
    title: Massive Objects as Weapons
    about: >-
      Treat a massive object as scenery, with its weight rank for Structure. The first blow destroys it, if the GM
      lets it hold together at all.
    source: Rules text
    notes:
      - "Ruling: wielding one takes Might at least equal to its weight rank."
    inputs:
      might: trait
      object: massive_objects
    require:
      might >= object.weight: It takes Might $(object.weight) to wield this.
    steps:
      cap: {label: Cap, formula: object.weight + scenery_cap}
      rank: {label: Attack rank, formula: "min(might + scenery_bonus, cap)"}
      destroyed: {label: Destroyed, formula: yes}
    returns: [cap, rank, destroyed]
    examples:
      - {given: {might: 16d, object: Freight train}, expect: {cap: 22d, rank: 17d, destroyed: yes}}
      - {given: {might: 24d, object: Statue of Liberty}, expect: {cap: 20d, rank: 20d}}
      - {given: {might: 15d, object: Freight train}, error: It takes Might 16}

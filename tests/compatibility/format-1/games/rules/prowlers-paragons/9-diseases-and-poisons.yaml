tables:
  diseases:
    title: Diseases
    heading: Disease
    secret: yes
    about: Staph infection also stands for other infected wounds.
    source: &transcribed Fan transcription, not checked against print
    columns:
      variant: {type: variants, label: Kind}
      rank: {type: rank, label: Rank}
    rows:
      Anthrax: [lethal_disease, 5d]
      Bubonic plague: [lethal_disease, 6d]
      Ebola: [lethal_disease, 7d]
      Severe malaria: [lethal_disease, 2d]
      Smallpox: [lethal_disease, 3d]
      Staph infection: [lethal_disease, 4d]
      Common cold: [non_lethal_disease, 3d]
      Influenza: [non_lethal_disease, 5d]
      Malaria: [non_lethal_disease, 6d]

  poisons:
    title: Drugs & Poisons
    heading: Poison
    secret: yes
    about: >-
      Ancient poisons include arsenic, belladonna, curare and hemlock. Laughing gas and truth serum drain Intellect
      and Willpower.
    source: *transcribed
    columns:
      power: {type: powers, label: Power}
      variant: {type: variants or none, label: Variant}
      rank: {type: rank, label: Rank}
      strongest: {type: rank or none, label: Up to}
    rows:
      Ancient poison | Strychnine: [slay, ~, 5d, ~]
      Blowfish toxin: [slay, ~, 7d, ~]
      Cyanide: [slay, ~, 9d, ~]
      Nerve gas: [slay, ~, 11d, ~]
      Mustard gas: [slay, ~, 4d, ~]
      Lethal venom: [slay, ~, 3d, 7d]
      Alcohol overdose | Knockout drops | Tranquilizer: [stun, ~, 6d, ~]
      Knockout gas: [stun, ~, 8d, ~]
      Anesthesia: [stun, ~, 10d, ~]
      Paralytic venom: [stun, ~, 4d, 8d]
      Alcohol | Pepper spray | Tear gas: [stun, caustic, 6d, ~]
      Laughing gas: [drain, ~, 6d, ~]
      Truth serum: [drain, ~, 8d, ~]

  further_effects:
    title: Further Effects
    secret: yes
    about: Roll these after the poison's first effect.
    source: *transcribed
    notes:
      - "Ruling: the stun of mustard gas is caustic."
    by:
      substance: {type: poisons, label: Poison}
    match: all
    columns:
      power: {type: powers, label: Power}
      variant: {type: variants or none, label: Variant}
      rank: {type: rank, label: Rank}
    rows:
      Mustard gas: [stun, caustic, 8d]

rules:
  disease:
    title: Catching a Disease
    secret: yes
    about: A disease is a toxin. A lethal one works as Slay, and any other as Stun.
    source: Rules text
    inputs:
      illness: diseases
      toughness: trait
      resistance: resistance
    formula: toxin(illness.variant.power, illness.rank, toughness, resistance, illness.variant)
    examples:
      - given: {illness: Severe malaria, toughness: 1d}
        dice: [6, 4, 2]
        expect: {net: 2, damage: 4, delayed: yes, incapacitated: yes, whole_issue: yes}
      - given: {illness: Common cold, toughness: 1d}
        dice: [2, 1, 1, 3]
        expect: {net: 1, damage: 0, incapacitated: no, penalty: −2d, whole_issue: yes}
      - given: {illness: Common cold, toughness: 1d, resistance: 2d}
        dice: [2, 1, 1, 3, 6]
        expect: {net: −1, penalty: 0d, whole_issue: no}

  poison:
    title: Being Poisoned
    secret: yes
    about: Roll each of a poison's effects as a toxin. For a venom, the GM picks a potency within its range.
    source: Rules text
    inputs:
      substance: poisons
      toughness: trait
      resistance: resistance
      potency: {type: rank or none, default: none, label: Potency}
    require:
      substance.strongest != none or potency == none: Only a venom takes a potency, and $(substance) is not one.
      substance.strongest == none or (potency != none and potency in substance.rank..substance.strongest): >-
        $(substance) needs a potency from $(substance.rank) to $(substance.strongest).
    steps:
      first_effect:
        label: First effect
        formula: toxin(substance.power, default(potency, substance.rank), toughness, resistance, substance.variant)
      later_effects:
        label: Further effects
        formula: >-
          list(toxin(effect.power, effect.rank, toughness, resistance, effect.variant)
          for effect in further_effects(substance))
      effects: {label: All effects, formula: "[first_effect] + later_effects"}
    returns: effects
    examples:
      - given: {substance: Strychnine, toughness: 1d}
        dice: [6, 2, 1, 3, 5, 4]
        expect: [{net: 2, damage: 4}]
      - name: Mustard gas burns, then stings
        given: {substance: Mustard gas, toughness: 1d}
        dice: [6, 1, 1, 1, 2, 6, 6, 2, 1, 1, 3, 3, 5, 1]
        expect: [{net: 1, damage: 2}, {net: 5, incapacitated: no, penalty: −2d, pages: 3}]
      - given: {substance: Paralytic venom, toughness: 1d, potency: 4d}
        dice: [2, 2, 4, 1, 1]
        expect: [{net: 3, incapacitated: yes, pages: 2}]
      - {given: {substance: Lethal venom, toughness: 1d}, error: needs a potency}
      - {given: {substance: Lethal venom, toughness: 1d, potency: 2d}, error: needs a potency}
      - {given: {substance: Lethal venom, toughness: 1d, potency: 8d}, error: needs a potency}
      - {given: {substance: Cyanide, toughness: 1d, potency: 9d}, error: Only a venom}

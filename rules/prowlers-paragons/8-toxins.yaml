types:
  optional_variant: {type: variants or none, default: none}
  resistance:
    type: optional_trait
    about: The Resistance power, or any other passive defense that applies.

options:
  least_power_cost: {type: int, min: 0, default: 1, about: The fewest Hero Points that a toxin can cost.}

tables:
  powers:
    title: Toxic Powers
    heading: Power
    about: Damage and pages are for each net success.
    source: Fan transcription, not checked against print
    columns:
      damage: {type: int, min: 0, label: Damage}
      pages: {type: number, min: 0, label: Pages}
      incapacitates: {type: bool, label: Incapacitates}
      cost: {type: number, min: 0, label: Hero Points per rank}
    rows:
      stun: [0, 1/2, yes, 1]
      slay: [2, 0, no, 2]
      drain: [0, 1/2, no, 1/2]

  variants:
    title: Toxin Variants
    heading: Variant
    about: A variant changes one power. A penalty applies to every challenge, and an issue is one game night.
    source: Rules text
    notes:
      - Variants are for mundane toxins, unless the GM allows more.
    columns:
      power: {type: powers, label: Power}
      incapacitates: {type: bool, label: Incapacitates}
      penalty: {type: penalty, label: Penalty}
      whole_issue: {type: bool, label: Lasts the issue}
      delayed: {type: bool, label: Damage at its end}
      cost: {type: int, signed: yes, label: Hero Points}
    rows:
      caustic: [stun, no, −2d, no, no, −2]
      non_lethal_disease: [stun, no, −2d, yes, no, +2]
      lethal_disease: [slay, yes, 0d, yes, yes, +6]

rules:
  toxin:
    title: Toxins
    about: >-
      A toxin is an innate power, opposed by the better of **Toughness** and **Resistance**. It takes hold on 1 net
      success or more. Round pages up.
    source: Rules text; the powers' effects are from a fan transcription, not checked against print
    notes:
      - Onset can be slow, and any cure is the GM's call.
      - "Ruling: Toughness counts in full against toxins."
    inputs:
      power: powers
      rank: rank
      toughness: trait
      resistance: resistance
      variant: optional_variant
    require: &variant_fits
      variant == none or variant.power == power: $(variant) is not a variant of $(power).
    steps:
      net: {label: Net successes, formula: "opposed(rank, max(toughness, resistance)).net"}
      takes_hold: {label: Takes hold, formula: net > 0}
      damage: {label: Damage, formula: if takes_hold then net * power.damage else 0}
      delayed: {label: Damage waits for the issue's end, formula: takes_hold and variant != none and variant.delayed}
      incapacitated:
        label: Incapacitated
        when:
          not takes_hold: no
          variant == none: power.incapacitates
          otherwise: variant.incapacitates
      penalty: {label: Penalty to challenges, formula: if takes_hold and variant != none then variant.penalty else 0d}
      whole_issue: {label: Lasts the whole issue, formula: takes_hold and variant != none and variant.whole_issue}
      pages: {label: Pages it lasts, formula: if takes_hold and not whole_issue then ceil(net * power.pages) else 0}
    returns: [net, damage, delayed, incapacitated, penalty, pages, whole_issue]
    examples:
      - name: The game's stun at net 5
        given: {power: stun, rank: 3d, toughness: 1d}
        dice: [6, 6, 2, 1]
        expect: {net: 5, damage: 0, delayed: no, incapacitated: yes, penalty: 0d, pages: 3, whole_issue: no}
      - name: Resistance serves when it is better
        given: {power: slay, rank: 2d, toughness: 1d, resistance: 2d}
        dice: [6, 6, 2, 1]
        expect: {net: 3, damage: 6, delayed: no, incapacitated: no, pages: 0}
      - given: {power: drain, rank: 2d, toughness: 1d}
        dice: [6, 6, 1]
        expect: {net: 4, damage: 0, incapacitated: no, penalty: 0d, pages: 2}
      - given: {power: stun, rank: 2d, toughness: 1d, variant: caustic}
        dice: [6, 2, 1]
        expect: {incapacitated: no, penalty: −2d, pages: 2, whole_issue: no}
      - given: {power: stun, rank: 1d, toughness: 1d, variant: non_lethal_disease}
        dice: [2, 1]
        expect: {delayed: no, incapacitated: no, penalty: −2d, pages: 0, whole_issue: yes}
      - given: {power: slay, rank: 1d, toughness: 1d, variant: lethal_disease}
        dice: [6, 1]
        expect: {damage: 4, delayed: yes, incapacitated: yes, penalty: 0d, pages: 0, whole_issue: yes}
      - name: A tie does nothing
        given: {power: slay, rank: 1d, toughness: 1d, variant: lethal_disease}
        dice: [2, 4]
        expect: {net: 0, damage: 0, delayed: no, incapacitated: no, penalty: 0d, pages: 0, whole_issue: no}
      - {given: {power: slay, rank: 1d, toughness: 1d, variant: caustic}, error: not a variant of slay}

  power_cost:
    title: Buying a Toxin
    about: >-
      Pay for each rank, round up, and add the variant's cost. A toxin costs at least $(least_power_cost), before any
      other Pro or Con.
    source: Rules text; the powers' costs are from a fan transcription, not checked against print
    inputs:
      power: powers
      rank: trait
      variant: optional_variant
    require: *variant_fits
    steps:
      for_ranks: {label: Cost of the ranks, type: int, formula: ceil(rank * power.cost)}
      for_variant: {label: Cost of the variant, formula: if variant == none then 0 else variant.cost}
      cost: {label: Hero Points, formula: "max(for_ranks + for_variant, least_power_cost)"}
    returns: cost
    examples:
      - {given: {power: drain, rank: 5d}, expect: 3}
      - {given: {power: stun, rank: 6d, variant: caustic}, expect: 4}
      - {given: {power: stun, rank: 2d, variant: caustic}, expect: 1}
      - {given: {power: stun, rank: 3d, variant: non_lethal_disease}, expect: 5}
      - {given: {power: slay, rank: 5d, variant: lethal_disease}, expect: 16}
      - {given: {power: drain, rank: 5d, variant: caustic}, error: not a variant of drain}

  caustic_gas:
    title: Caustic Gas
    about: >-
      Anyone inside the cloud rolls against it afresh each page, never at the gas's own penalty. It affects them on each
      page that it wins.
    source: Rules text
    inputs:
      rank: rank
      toughness: trait
      pages: elapsed
      resistance: resistance
    formula: count(toxin(stun, rank, toughness, resistance, caustic).net > 0 for page in 1..pages)
    examples:
      - name: A win, a tie and a win
        given: {rank: 1d, toughness: 1d, resistance: 2d, pages: 3}
        dice: [2, 1, 1, 6, 2, 4, 6, 4, 5]
        expect: 2
      - {given: {rank: 6d, toughness: 2d}, dice: [], expect: 0}

options:
  pages_per_minute: {type: int, min: 1, default: 10, about: How many pages make a minute.}
  hazard_damage: {type: int, min: 0, default: 1, about: The damage a hazard deals each minute or page.}
  suffocation_damage: {type: int, min: 0, default: 1, about: The damage for each page without air.}

tables:
  hazard_grades:
    title: Hazards
    heading: Hazard
    source: Rules text
    columns:
      example: {type: text, label: Such as}
      clock: {one_of: [minute, page], label: Hurts every}
    rows:
      minor: ["smoke, bad air, weak radiation, heat, cold", minute]
      major: ["deep-sea pressure, strong radiation, vacuum", page]

rules:
  exposure:
    title: Exposure
    about: >-
      A character shrugs off a **minor** hazard for as many minutes as their Toughness, then takes $(hazard_damage)
      damage each full minute. A **major** hazard works the same way in pages. Adaptation or Immunity gives full
      protection.
    source: Rules text
    notes:
      - Hazards together deal no more than $(hazard_damage) damage a page.
      - "Ruling: hazards start together, so only the worst one counts."
      - "Ruling: a minute is $(pages_per_minute) pages. The game gives no figure."
    inputs:
      toughness: trait
      hazards: list of hazard_grades
      minutes: elapsed
      pages: elapsed
      protected: {type: bool, default: no}
    steps:
      time: {label: Pages exposed, formula: minutes * pages_per_minute + pages}
      endured:
        label: Minutes or pages that count
        when:
          protected or length(hazards) == 0: 0
          any(hazard.clock == page for hazard in hazards): time
          otherwise: floor(time / pages_per_minute)
      damage: {label: Damage so far, type: int, formula: "max(endured - toughness, 0) * hazard_damage"}
    returns: damage
    examples:
      - {name: Only full minutes count, given: {toughness: 3d, hazards: [minor], minutes: 3, pages: 9}, expect: 0}
      - {given: {toughness: 3d, hazards: [minor], minutes: 3, pages: 10}, expect: 1}
      - {given: {toughness: 3d, hazards: [major], pages: 3}, expect: 0}
      - {given: {toughness: 3d, hazards: [major], pages: 4}, expect: 1}
      - {name: The worst alone counts, given: {toughness: 3d, hazards: [minor, major, major], minutes: 5}, expect: 47}
      - {given: {toughness: 3d, hazards: [major], minutes: 1}, options: {pages_per_minute: 6}, expect: 3}
      - {given: {toughness: 3d, hazards: [major], minutes: 5, protected: yes}, expect: 0}
      - {given: {toughness: 3d, hazards: [], minutes: 5}, expect: 0}

  suffocation:
    title: Suffocation
    about: >-
      A character can hold their breath for as many minutes as their Toughness, then takes $(suffocation_damage) damage
      a page. All of it goes as soon as they breathe again.
    source: Rules text
    notes:
      - A hero defeated this way survives. Agree how.
    inputs:
      toughness: trait
      minutes: elapsed
      pages: elapsed
      breathing: {type: bool, default: no, label: Breathing again}
    steps:
      gasping:
        label: Pages past their limit
        type: int
        formula: max((minutes - toughness) * pages_per_minute + pages, 0)
      damage: {label: Damage so far, formula: if breathing then 0 else gasping * suffocation_damage}
    returns: damage
    examples:
      - {given: {toughness: 2d, minutes: 1}, expect: 0}
      - {given: {toughness: 2d, minutes: 2}, expect: 0}
      - {given: {toughness: 2d, minutes: 2, pages: 1}, expect: 1}
      - {given: {toughness: 2d, minutes: 3, pages: 4}, expect: 14}
      - {given: {toughness: 2d, minutes: 3, breathing: yes}, expect: 0}

format: 1
title: Pushing
rules:
  attempt:
    about: Each six is a success. With none you may push, rerolling all but the 1s. Each 1 then costs a point of strain.
    inputs:
      pool: 1..10
      push: {type: bool, default: yes}
    steps:
      thrown: faces((pool)d6)
      pushed: push and not (6 in thrown)
      final: list(if pushed and face != 1 then d6 else face for face in thrown)
    returns:
      successes: count(face == 6 for face in final)
      strain: if pushed then count(face == 1 for face in final) else 0
    examples:
      - {given: {pool: 3}, dice: [1, 4, 3, 6, 1], expect: {successes: 1, strain: 2}}
      - {given: {pool: 3}, dice: [1, 6, 3], expect: {successes: 1, strain: 0}}
      - {given: {pool: 1}, of: successes > 0, chance: 5/18}
      - {given: {pool: 2, push: no}, of: successes > 0, chance: 11/36}

"""How two packs differ in meaning. `rulec diff`, the marks on sheets and the `changes` handout all report this."""

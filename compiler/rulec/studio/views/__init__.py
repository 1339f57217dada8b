"""The parts of the window. Each has a `mount(session)`, which builds it where it is called."""

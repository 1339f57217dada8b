"""Makes tables of a grid of cells, whichever format the cells came from."""

"""One sheet of a pack as it will look, and the way back from each of its entries to the text."""

"""Says how a value, formula or chance reads. Sheets, explanations, diffs and exports all use these words."""

"""Running a pack's generated module in memory."""

"""Reads and writes the tables of other tools, in a folder for each. Nothing here touches a file or the console."""

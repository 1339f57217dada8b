"""Arranging the entries of a sheet on its panels."""

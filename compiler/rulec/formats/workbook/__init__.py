"""Reads spreadsheet workbooks."""

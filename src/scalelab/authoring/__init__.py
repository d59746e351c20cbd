"""Turning the text in source/ into notebooks. docs/authoring.md describes the format."""

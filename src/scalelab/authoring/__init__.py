"""Turning the text in course/ into notebooks. docs/authoring.md describes the format."""

"""An exercise's file: reading it, and turning its numbers into wording, a solution and mistakes."""

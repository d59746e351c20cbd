"""The explorer for any table: what to use of it, its scores, its picture and its code."""

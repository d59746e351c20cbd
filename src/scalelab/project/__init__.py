"""The explorer for any table: what to use of it, its scores, its picture and its code."""

__lazy_modules__ = ["scalelab.project.choice"]  # A worksheet imports this long before it is used.

from scalelab.project.choice import chosen

__all__ = ["chosen"]

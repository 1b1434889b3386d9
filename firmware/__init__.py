"""The program in the tower."""

__version__ = "2.0.0"

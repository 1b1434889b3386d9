"""Screens as data, and their words."""

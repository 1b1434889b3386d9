"""Spooky Tower at the table."""

from firmware.play import catalogue

_, ngettext, pgettext = catalogue("spooky")

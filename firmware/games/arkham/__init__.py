"""Arkham Horror at the table."""

from firmware.play import catalogue

_, ngettext, pgettext = catalogue("arkham")

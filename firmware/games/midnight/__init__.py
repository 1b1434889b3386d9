"""Midnight at the table."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("midnight")

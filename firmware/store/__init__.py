"""The games and the choices made in the menu, in SQLite."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("store")

"""The hall of fame, as players see and hear it."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("fame")

"""The table is right: what keeps the tower and the cardboard equal, in any game of this box."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("mending")

"""The table is right: what keeps the tower and the cardboard equal, in any game of this box."""

from firmware.play import catalogue

_, ngettext, pgettext = catalogue("mending")

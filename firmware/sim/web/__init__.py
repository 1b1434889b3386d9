"""`sim --web`: the tower on one page, with a stand-in for the box."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("web")

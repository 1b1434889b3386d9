"""Makes the wiring, the paper parts and the STL files in hw/."""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("paper")

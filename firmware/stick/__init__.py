"""A USB stick as the owner's interface: Save, Load settings and Restore.

Only `port` and `fault_log` are imported at the start. The rest waits for a stick.
"""

from firmware.ui.language import catalogue

_, ngettext, pgettext = catalogue("stick")

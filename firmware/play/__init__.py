"""What a game is written against: import all of it from here."""

from firmware.play.guide import Guide, Standing
from firmware.play.options import Option, choice, several, switch
from firmware.play.table import Table
from firmware.ui.cue import Cue
from firmware.ui.icons import ICONS
from firmware.ui.language import N_, _, catalogue, ngettext
from firmware.ui.pickers import confirm, pick_number, pick_players, pick_seat, text_page
from firmware.ui.screen import Choice, Lesson, Line, Screen, Then, Thought, Throw
from firmware.ui.words import all_of, one_of, seat, seat_name

__all__ = [
    "ICONS", "N_", "Choice", "Cue", "Guide", "Lesson", "Line", "Option", "Screen", "Standing",
    "Table", "Then", "Thought", "Throw", "_", "all_of", "catalogue", "choice", "confirm",
    "ngettext", "one_of", "pick_number", "pick_players", "pick_seat", "seat", "seat_name",
    "several", "switch", "text_page",
]  # fmt: skip

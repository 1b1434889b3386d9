"""What a game is written against: import all of it from here."""

from drivers.hand.dial import WIGGLE
from drivers.voice.sounds import BRASS, BRONZE, CHIME, FLUTE, NOISE, REED, Note, Sound, tune
from firmware.host.owner_files import read_own_data
from firmware.picture.film import Stage, circle, film
from firmware.play.guide import Guide
from firmware.play.options import CREATURES, VOICE, Option, choice, several, switch
from firmware.play.results import QUICKEST_WIN, TABLE, TOWER, Feat, Result, Standing, streak
from firmware.play.stand_in import Piece, StandIn
from firmware.play.table import Table
from firmware.ui.cue import Cue, Film
from firmware.ui.icons import EMBLEMS, ICONS, add_icon, dice_icons
from firmware.ui.language import N_, _, catalogue, current_language, ngettext
from firmware.ui.pickers import (
    confirm,
    marked,
    pick_number,
    pick_players,
    pick_seat,
    pick_setting,
    text_page,
)
from firmware.ui.screen import (
    Choice,
    Faces,
    Lesson,
    Line,
    Screen,
    Then,
    Thought,
    Throw,
    View,
    any_number,
)
from firmware.ui.words import (
    all_of,
    capital,
    cast_of,
    creature,
    creature_name,
    in_words,
    one_of,
    seat,
    seat_name,
    who,
)

__all__ = [  # noqa: RUF022
    # A game, and the table that it is played at
    "Guide", "Table", "read_own_data", "StandIn", "Piece",
    "Option", "choice", "several", "switch", "CREATURES", "VOICE",
    # The hall of fame
    "Standing", "Feat", "QUICKEST_WIN", "Result", "streak", "TABLE", "TOWER",
    # Screens
    "Screen", "View", "Line", "Lesson", "Choice", "Then", "Thought", "Throw", "Faces",
    "any_number", "confirm", "marked", "pick_number", "pick_players", "pick_seat", "pick_setting",
    "text_page",
    # Words and icons
    "N_", "_", "ngettext", "catalogue", "current_language",
    "all_of", "one_of", "capital", "in_words",
    "who", "seat", "seat_name", "creature", "creature_name", "cast_of",
    "ICONS", "EMBLEMS", "add_icon", "dice_icons",
    # The show
    "Cue", "Film", "Stage", "film", "circle", "WIGGLE",
    "Sound", "Note", "tune", "BRASS", "BRONZE", "CHIME", "FLUTE", "NOISE", "REED",
]  # fmt: skip

"""The win, for Clock keeper."""

from core.game import Event
from firmware.games.spooky import _, cues
from firmware.play import Line, seat_name


def win(event: Event) -> Line:
    said = _("{name} wins with the whole amulet!", name=seat_name(event.player))
    return Line("", said, cue=cues.AMULET_WIN)

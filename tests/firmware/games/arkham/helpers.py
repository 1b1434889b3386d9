from functools import partial

from firmware.runtime.speech import as_text
from firmware.runtime.tower import Cause
from firmware.ui.screen import Choice
from tests.records import each


def state(player):
    return player.answer["game"]["state"]


def make(player, *moves):
    """Play each move as if a key held it, so that it is told as news."""
    tower = player.tower
    for move in each(*moves):
        tower._take(Cause.KEY, partial(tower.navigator.perform, Choice(move=move)))
    player.answer = player.look() | {"said": as_text(tower.said)}
    return player

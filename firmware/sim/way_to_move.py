"""Which keys lead to a move, through further pages and second questions."""

from collections.abc import Iterator

from core.game import Move
from firmware.runtime.navigator import NUMBER_KEYS, Navigator
from firmware.ui.screen import Choice, Screen


def leads_to(screen: Screen, move: Move, depth: int = 2) -> bool:
    choices = [choice for choice in (*screen.choices, screen.ok) if choice]
    return any(choice.move == move for choice in choices) or (
        depth > 0 and any(_opens_on(choice, move, depth - 1) for choice in choices)
    )


def keys_to(navigator: Navigator, move: Move) -> Iterator[str]:
    """For a move that the screen leads to. Press each key before asking for the next."""
    while True:
        keys = navigator.shown.keys
        if key := next((key for key, choice in keys.items() if choice.move == move), None):
            yield key
            return
        yield next((k for k in NUMBER_KEYS if k in keys and _opens_on(keys[k], move)), "ok")


def _opens_on(choice: Choice, move: Move, depth: int = 1) -> bool:
    return bool(choice.opens and not choice.does and leads_to(choice.opens(), move, depth))

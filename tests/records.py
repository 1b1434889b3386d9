from core.header import Header
from core.position import Position
from firmware.games import rules_for


def played(header, *moves):
    """The position after some moves. One argument may hold several, split by commas."""
    position = Position.start(rules_for(Header.read(f"game {header}")))
    for move in each(*moves):
        position = position.play(move)
    return position


def each(*moves):
    return [move.strip() for move in ",".join(moves).split(",") if move.strip()]


def set_up(player, *moves):
    """Put a mock tower's game in a position, and show it."""
    position = player.keeper.position
    for move in each(*moves):
        position = position.play(move)
    player.keeper.put(player.keeper.game._replace(position=position))
    player.answer = player.start()
    return player

"""A table that only listens keeps the sheet, its own cup and the activation tokens right."""

import re
from collections import Counter
from random import Random

import pytest

from core.arkham.cup import KINDS
from firmware.games.arkham import _, cardboard, sheet
from firmware.games.arkham.cup import CUP
from firmware.games.arkham.names import some_tokens, who
from firmware.settings import Settings, VoiceSettings
from tests.records import set_up
from tools.bench.arkham import next_keys, way_to

PLAYERS = (1, 2, 3)
HEADER = "arkham players=3 scenario=umordhoth edition=2 depth="
PARTY = "fix investigator 1 agnes, fix investigator 2 rex, fix investigator 3 wendy"


def template(text):
    return _(text, **{name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", text)})


class Cardboard:
    def __init__(self, position):
        self.sheet, self.inactive = Counter(), set()
        self.places = {"cup": Counter(position.state.cup.mix), "table": Counter(), "box": Counter()}
        self.names = {player: who(position, player).words for player in PLAYERS}

    def hear(self, said):
        orders = {
            "Put {amount} on the sheet, which makes {n}.": self.put,
            "Take {amount} off the sheet, which leaves {n}.": self.take,
            "The sheet now has {amount}.": self.count,
            "{name}, turn your token to its inactive side.": self.turn(self.inactive.update),
            "{name}, turn your token to its active side.": self.turn(
                self.inactive.difference_update
            ),
            "Put all the drawn tokens back in the cup.": lambda: self.pour("table", "cup"),
            "Empty the cup.": lambda: self.pour("cup", "table"),
            **{text: self.mover(*way) for way, text in cardboard._CUP_ORDERS.items()},
        }
        for sentence in re.split(r"(?<=[.!?]) ", said):
            for text, obey in orders.items():
                pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(template(text)))
                if found := re.fullmatch(pattern, sentence):
                    obey(**found.groupdict())
                    break

    def amount(self, words):
        amounts = ((track, n) for track in ("doom", "clues") for n in range(40))
        return next(each for each in amounts if sheet.amount(*each) == words)

    def put(self, amount, n):
        self.sheet.update(dict([self.amount(amount)]))

    def take(self, amount, n):
        self.sheet.subtract(dict([self.amount(amount)]))

    def count(self, amount):
        track, n = self.amount(amount)
        self.sheet[track] = n

    def turn(self, over):
        return lambda name: over(
            player for player in PLAYERS if self.names[player] in name or name == _("Everyone")
        )

    def mover(self, source, place):
        def move(tokens):
            for kind in KINDS:
                counts = [n for n in range(1, 9) if some_tokens([kind] * n) in tokens]
                self.move(kind, max(counts, default=0), source, place)

        return move

    def move(self, kind, count, source="cup", place="table"):
        self.places[source][kind] -= count
        self.places[place][kind] += count

    def pour(self, source, place):
        for kind, count in [*self.places[source].items()]:
            self.move(kind, count, source, place)

    def check(self, state):
        assert (self.sheet["doom"], self.sheet["clues"]) == (state.doom, state.clues)
        cup = cardboard.cup_at(state)
        assert [self.places["cup"][kind] for kind in KINDS] == list(cup.left)
        resting = state.phase in ("monster", "encounter")
        done = {p for p in PLAYERS if resting or (state.phase == "action" and state.seat(p).done)}
        assert self.inactive == done


def some_keys(player, random):
    luck, position = random.random(), player.keeper.position
    if luck < 0.12:
        return ["back"] * random.randint(1, 4)
    if luck < 0.3 and player.keeper.steps_ahead:
        return ["menu", "1"]
    if luck < 0.35 and position.ask in ("phase", "token") and not position.state.offer:
        return random.choice([["2", "1"], ["2", "ok", "1"]])
    if position.ask == "result" and "place 1" in position.legal:
        return way_to(player, random.choice([m for m in position.legal if m.startswith("place")]))
    return next_keys(player, random)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("depth", ["brisk", "guided"])
@pytest.mark.parametrize("seed", range(2))
def test_table_and_tower_stay_equal_through_undo_and_redo(tower, language, depth, seed):
    settings = Settings(voice=VoiceSettings(level="full"))
    player, random = tower(HEADER + depth, language=language, settings=settings), Random(seed)
    player.keeper.set_option(CUP, "table")
    table = Cardboard(set_up(player, PARTY).keeper.position)
    start = player.keeper.position.length
    for _step in range(250):
        keys = some_keys(player, random)
        for key in keys:
            if player.keeper.position.over or (key, player.keeper.position.length) == (
                "back",
                start,
            ):
                break
            answer = player.press(key)
            for move in answer["moves"] if keys[0] not in ("back", "menu") else ():
                if move.startswith("token "):
                    table.move(move.split()[1], 1)
            table.hear(answer["said"])
            table.check(player.keeper.position.state)

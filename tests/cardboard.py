"""A cardboard table, kept by somebody who only listens. They know the words, and no rule."""

import re
from collections import Counter

from core.spooky.box import VALUES

NAMES = {
    "en": ("owl", "cat", "moon", "pumpkin", "bat", "spider"),
    "fr": ("hibou", "chat", "lune", "citrouille", "chauve-souris", "araignée"),
}
# What is moved. The first that fits is meant.
PIECES = {
    "park": r"park ghost|ghosts? from the park|fantômes? du parc",
    "grimoire": r"grimoire",
    "ghosts": r"ghost|fantôme",
    "pets": r"pet|compagnon",
    "clues": r"clue|indice",
    "amulets": r"fragment",
}
# An order begins its sentence. Each is named for the method that obeys it.
ORDERS = {
    "pay": r"(?:put|mets) (.*(?:clue|indice).*) (?:in the chest|dans la malle), (?:and|et) (.*)",
    "token_up": r"(?:turn|remets) .*(?:token|jeton).* face (?:up|visible)",
    "token_down": r"(?:turn|retourne|mets) .*(?:token|jeton).*",
    "join": r"(?:take a house|prends une maison).*",
    "leave": r".*(?:put your house away|range ta maison)",
    "sit_out": r"(?:sits out|you are sitting out|fait une pause|tu es en pause)",
    "come_back": r"(?:is back in|you are in|est de retour dans|tu es de nouveau dans) .*",
    "hand_to": r"(?:the hand is now at|l'aiguille est maintenant sur) (.*)",
    "hand_on": r"(?:my hand moves|l'aiguille avance)(.*)",
    "put_back": r"(?:put|remets) (.*?) (?:back .*|sur (?:sa|leur|la) pile.*|au centre|près de .*)",
    "discard": r"(?:put|mets) (.*(?:park|parc).*) (?:in the chest|dans la malle)",
    "recover": r"(?:take|prends) (.*) (?:from the chest|dans la malle)",
    "turn_down": r"(?:lay|repose) (.*?) (?:left|à gauche) .*photo (?:down|cachée)",
    "use_up": r"(?:take|prends) (.*) (?:from the town|dans la ville), photo (?:up|visible)",
    "give": r"(?:give|donne) (.*) (?:to|à) (\S+)",
    "steal": r"(?:steal|vole) (.*) (?:from|à) (\S+)",
    "take": r"(?:take|prends) (.*?)(?:, (?:and lay|et pose).*)?",
    "flip": r"(?:flip|turn up|retourne|pioche) (.*)",
    "gain": r"(?:lay|keep|pose|garde|you gain|tu gagnes) (.*?)(?:,.*)?",
    "lose": r"(?:you lose|tu perds) (.*?)(?:,.*)?",
}


def pieces(words):
    """Each kind of piece that is named, with its number. A building's kind is its value."""
    numbers = list(map(int, re.findall(r"\d+", words)))
    for kind, pattern in PIECES.items():
        if re.search(pattern, words):
            return [(kind, numbers[0] if numbers else 1)]
    if re.search("cards|(?<!une de tes )cartes", words):
        return [(numbers[1], numbers[0])] if len(numbers) == 2 else []
    return [(value, 1) for value in numbers]


def counts(state):
    """The tower's state, as the cardboard would be counted. Place 0 is the middle of the table."""
    table = {(0, value): state.town[value - 1] for value in VALUES}
    table |= {(0, "park"): state.park, (0, "grimoire"): state.grimoire, (0, "hand"): state.clock}
    for player, house in enumerate(state.houses, 1):
        table |= {(player, value): house.cards[value - 1] for value in VALUES}
        table |= {(player, what): getattr(house, what) for what in ("pets", "clues", "amulets")}
        table[player, "ghosts"] = house.ghosts - house.pets
        table |= {(player, "spent"): int(not house.reroll), (player, "away"): int(house.away)}
        table[player, "house"] = 1
    return {place: count for place, count in table.items() if count}


class Cardboard:
    def __init__(self, state, language):
        self._table, self._names, self._who = Counter(counts(state)), NAMES[language], None

    def counts(self):
        # Nobody counts the pets and fragments that belong to no one.
        loose = (0, "pets"), (0, "amulets")
        return {place: n for place, n in self._table.items() if n and place not in loose}

    def hear(self, said):
        self._who = None
        for sentence in re.split(r"\s*[.!?]+\s*", said.lower().replace("\xa0", " ")):
            called = rf"(?:welcome, |bienvenue, )?({'|'.join(self._names)})\b[,:]? ?(.*)"
            if found := re.fullmatch(called, sentence):
                self._who, sentence = self._seat(found[1]), found[2]
            for order, pattern in ORDERS.items():
                if found := re.fullmatch(pattern, sentence):
                    getattr(self, order)(*found.groups())
                    break

    def _seat(self, name):
        return self._names.index(name) + 1

    def _move(self, words, source=None, target=None):
        """None is the chest, or the pile of flipped cards."""
        for kind, count in pieces(words):
            for place, more in ((source, -count), (target, count)):
                if place is not None:
                    self._table[place, "ghosts" if place and kind == "park" else kind] += more

    def take(self, words):
        self._move(words, 0, self._who)

    def put_back(self, words):
        used = re.search("flipped|retourné|grimoire", words)
        self._move(words, None if used else self._who, 0)

    def flip(self, words):
        self._move(words, 0 if "grimoire" in words else self._who)

    def use_up(self, words):
        self._move(words, 0)

    def gain(self, words):
        self._move(words, None, self._who)

    def lose(self, words):
        self._move(words, self._who)

    def discard(self, words):
        self._move(words, self._who or 0)

    turn_down = recover = gain

    def give(self, words, name):
        self._move(words, self._who, self._seat(name))

    def steal(self, words, name):
        self._move(words, self._seat(name), self._who)

    def pay(self, clues, ghosts):
        self.lose(clues)
        self.take(ghosts)

    def token_up(self):
        self._table[self._who, "spent"] = 0

    def token_down(self):
        self._table[self._who, "spent"] = 1

    def join(self):
        self._table[self._who, "house"] = 1

    def leave(self):
        self._table[self._who, "house"] = self._table[self._who, "away"] = 0

    def sit_out(self):
        self._table[self._who, "away"] = 1

    def come_back(self):
        self._table[self._who, "away"] = 0

    def hand_to(self, words):
        self._table[0, "hand"] = _number(words, 0)

    def hand_on(self, words):
        self._table[0, "hand"] = (self._table[0, "hand"] + _number(words, 1)) % 6


def _number(words, otherwise):
    found = re.search(r"\d+", words)
    return int(found[0]) if found else otherwise

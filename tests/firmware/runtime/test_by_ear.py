"""With the display unplugged: these tests look at nothing but `said`."""

import re
from random import Random

import pytest

from drivers.voice.sounds import Sound
from firmware.games import GAMES
from firmware.games.spooky import cues
from firmware.play.options import VOICE, Option
from firmware.runtime.speech import as_text
from firmware.settings import Settings, VoiceSettings
from tests.records import set_up
from tools.autoplay import finish, random_input

# What a listener knows: how a key is named, and a few words.
KEY = r"(?:(?:Press|Touche) (\d)|OK) ?: ([^.]+)"
MENDING = "something else|autre chose"
WORDS = {
    "en": {
        "spooky": "Spooky",
        "clock": "Clock",
        "arkham": "Arkham",
        "midnight": "Midnight",
        "hand": "moves the hand",
        "start": "3 players|start the game|brisk",
        "die": r"(each die\.|Next die\?|'s turn\.|Roll again\.|^\d\.)( OK: [^.]+\.)?$",
        "more": "more choices",
        "won": r"has won|have won|ghosts win",
        "long enough": "ound 3",
        "ending": "won or lost|^we won",
    },
    "fr": {
        "spooky": "Spooky",
        "clock": "Horloge",
        "arkham": "Arkham",
        "midnight": "Minuit",
        "hand": "aiguille",
        "start": "3 joueurs|commencer la partie|rapide",
        "die": r"(chaque dé\.|suivant \?|À toi, \w+\.|les dés\.|^\d\.)( OK : [^.]+\.)?$",
        "more": "d'autres choix",
        "won": r"a gagné|Victoire|avez gagné|ont gagné",
        "long enough": "anche 3",
        "ending": "gagnée ou perdue|^gagné",
    },
}


class Listener:
    def __init__(self, player, language):
        self._player, self.words = player, WORDS[language]
        self.said, self.random = player.answer["said"], Random(1)
        self.learnt = []

    def press(self, key):
        self.said = self._player.press(key)["said"]
        assert self.said, "an input got no answer"
        if not self.offers() and not self.hears("die"):
            # Told only the short form, a listener hesitates.
            self._player.wait(30)
            self.said += " " + as_text(self._player.tower.said)

    def hears(self, word):
        return re.search(self.words[word], self.said)

    def offers(self):
        return {key or "ok": choice for key, choice in re.findall(KEY, self.said)}

    def pick(self, word):
        """Press the key that is offered with a word, if there is one."""
        keys = [
            k for k, choice in self.offers().items() if re.search(self.words[word], choice, re.I)
        ]
        if keys:
            self.press(keys[0])
        return bool(keys)

    def play_spooky(self):
        keys = [key for key, choice in self.offers().items() if not re.search(MENDING, choice)]
        self.press(self.random.choice("123456" if self.hears("die") else keys))

    play_midnight = play_spooky

    def play_clock(self):
        """Its keys are told once, and never change."""
        self.learnt = self.learnt or [*self.offers()] * bool(self.hears("hand"))
        self.press(self.random.choice([*self.offers()] or self.learnt))

    def play_arkham(self):
        if self.hears("long enough"):
            self.press("menu")
            while not self.hears("won"):
                assert self.pick("ending") or self.pick("more"), self.said
        else:
            offers = self.offers()
            goes_on = not offers or ("ok" in offers and not self.hears("more"))
            self.press("ok" if goes_on else min(offers))


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_from_power_on_to_its_end(tower, game, language):
    player = tower(language=language)
    player.tower.parts.display.fault = "Unplugged."
    listener = Listener(player, language)
    assert listener.pick(game)
    for _ in range(2000):
        if listener.hears("won"):
            break
        if not listener.pick("start"):
            getattr(listener, f"play_{game}")()
    assert player.answer["game"]["ask"] == "over"
    assert player.keeper.position.rules.header.game == game


SPOKEN = {
    "reroll": ("token over", "retourne ton jeton"),
    "stuck": ("no card to take or flip", "rien à prendre"),
    "take": ("left of your house", "à gauche de ta maison"),
    "flip": ("flip (one of )?your", "retourne (un de )?t"),
    "reveal": ("it shows", "on y voit"),
    "grimoire": ("a Grimoire card", "carte du Grimoire"),
    "clock": ("my hand moves", "l'aiguille avance"),
    "ghost": ("right of your house", "à droite de ta maison"),
    "clue": ("clue", "indice"),
    "amulet": ("amulet fragment", "d'amulette"),
    "token": ("token face up", "face visible"),
    "replay": ("you play", "tu rejoues"),
    "pet": ("from the centre", "au centre"),
    "steal": ("steal", "vole"),
    "lost": ("too bad", "dommage"),
    "park": ("from the park", "du parc"),
    "win": ("has (caught|mended)", "a (attrapé|réparé)"),
}


def at_level(level):
    return Settings(voice=VoiceSettings(level=level))


@pytest.mark.parametrize("language", WORDS)
def test_every_event_of_a_turn_is_spoken(tower, language):
    met = set()
    for seed in range(6):
        player = tower("spooky players=4", language=language, settings=at_level("full"))
        if seed == 0:
            set_up(player, *(f"fix town {value} 0" for value in range(1, 10)))
        done = player.keeper.position.length
        answers = finish(player, seed, reader=True)
        steps = iter(player.keeper.position.since(done))
        for answer in answers:
            for event in (event for _ in answer["moves"] for event in next(steps).events):
                met.add(event.kind)
                if event.kind == "roll":
                    assert re.search(r"{} (and|et) {}".format(*event.numbers), answer["said"])
                elif event.kind != "turn":
                    words = SPOKEN[event.kind][language == "fr"]
                    assert re.search(words, answer["said"], re.I), event
    assert met == {*SPOKEN, "roll", "turn"}


@pytest.mark.parametrize("level", ["brief", "full", "learning"])
def test_every_key_gets_an_answer(tower, level):
    player, random = tower(settings=at_level(level)), Random(5)
    for _ in range(1500):
        said = player.press(line := random_input(random))["said"]
        if player.keeper.now.preferences.get("voice"):
            player.keeper.prefer(VOICE, level)
        else:
            assert said or line == "Rolling...", player.text


def test_brief_is_short_but_a_key_that_means_nothing_gets_the_whole_prompt(tower):
    player = tower("spooky players=2", settings=at_level("brief"))
    assert player.press("ROLL 3 5")["said"] == "3 and 5."
    assert player.press("4")["said"].startswith("Owl, you rolled 3 and 5. Top left: take the 3.")
    assert player.press("3")["said"] == "Owl, take the 8. Cat's turn."


@pytest.mark.parametrize(("level", "speed"), [("learning", 3), ("brief", 4)])
def test_the_brief_voice_is_a_step_quicker(tower, level, speed):
    player, tuned = tower(settings=at_level(level)), []
    player.tower.parts.voice.tune = lambda _volume, speed: tuned.append(speed)
    player.press("1")
    assert tuned == [speed]


def test_sounds_mark_the_key_the_hand_a_ghost_and_the_win(tower):
    player = set_up(tower("spooky players=2"), "fix ghosts 2 4, fix cards 2 10 1")
    heard = player.tower.parts.voice.heard
    player.press("ROLL 3 6", "3", "ROLL 5 5", "6")
    sounds = [part for part in heard if not isinstance(part, str)]
    assert sounds[-6:] == [
        *(Sound.TICK, cues.BELL.sound, cues.PET.sound),
        *(Sound.TICK, cues.CAPTURE.sound, cues.WIN.sound),
    ]


def test_an_input_cuts_speech_off_but_the_towers_own_move_does_not(tower):
    player = tower("spooky players=2")
    player.keeper.set_option(Option("seat1", "", str), "fair")
    interruptions = []
    player.tower.parts.voice.say = lambda parts, language, interrupt: interruptions.append(
        interrupt
    )
    player.press("ROLL 6 6")
    assert interruptions[:2] == [True, False]


def test_scores_can_be_asked_for(tower):
    player = set_up(tower("spooky players=2"), "fix pets 2 1, fix ghosts 2 3, fix amulets 2 1")
    said = player.press("menu", "2")["said"]
    assert "Owl: no ghost, a reroll. Cat: 3 ghosts (one is a pet), one fragment" in said

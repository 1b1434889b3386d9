from firmware.games.spooky.story import Passage as Passage

from firmware.testing.suite import GameSuite


class TestMatches(GameSuite):
    HEADERS = ("matches players=2", "matches players=4")

"""Every stored game can be found, put away and brought back."""

import pytest

from firmware import games
from firmware.cli import main
from firmware.play.options import CREATURES
from firmware.ui.icons import EMBLEMS
from firmware.ui.language import LANGUAGES
from tests.stores import sql, statuses, stored

WIN = [f"clock {player}" for player in "221" * 3]


def leave(player):
    player.keeper.put(None)
    player.press("menu", "menu")


def labels(player):
    return [key["label"] for name, key in player.answer["keys"].items() if name.isdigit()]


def stored_games(player, *then):
    player.press("menu")
    player.choose("Tower", "Stored games", *then)


def test_all_are_offered_the_last_played_first_and_told_apart(tower):
    pairs = [(one, other) for one in EMBLEMS[:2] for other in EMBLEMS[2:]]
    for pair in pairs:
        player = tower("clock players=2")
        player.keeper.set_option(CREATURES, pair)
        player.press("1")
    player.keeper.put(player.tower.store.game(1))
    player.press("menu", "menu", "2")
    leave(player)
    player.choose("Resume")
    assert "Clock keeper, with Owl and Moon, " in player.answer["said"]
    seen = []
    for _page in range(3):
        seen += [tuple(label.lower().split()[1:3]) for label in labels(player)]
        player.press("ok")
    assert seen == [pairs[0], *reversed(pairs[1:])]
    player.press("ok", "ok", "2")
    assert player.keeper.option(CREATURES) == pairs[1]


def test_a_game_is_put_away_and_brought_back(tower, capsys):
    tower("clock players=2").choose(*WIN)
    player = tower("clock players=3")
    player.press("1")
    records = stored(tower.state_dir)
    for _game in range(2):
        stored_games(player, "Put away")
        assert "put away" in player.press("1", "ok")["said"]
    player = tower()
    assert not player.keeper.now.game
    assert "Resume" not in labels(player)
    assert player.tower.store.finished() == []
    for command in ("games", "fame"):
        main([command, "--state-dir", str(tower.state_dir)])
    printed = capsys.readouterr().out
    assert (printed.count("(put away)"), "Finish a game" in printed) == (2, True)
    for _game in range(2):
        stored_games(player, "Bring back")
        player.press("1")
    assert "Resume" in labels(player)
    assert len(player.tower.store.finished()) == 1
    assert stored(tower.state_dir) == records
    stored_games(player, "Bring back")
    assert "There is none" in player.text


@pytest.fixture
def without_clock_keeper(monkeypatch):
    games.guide_for.cache_clear()
    others = {name: game for name, game in games.GAMES.items() if name != "clock"}
    yield lambda: (monkeypatch.setattr(games, "GAMES", others), games.guide_for.cache_clear())
    games.guide_for.cache_clear()


def test_an_unknown_game_is_only_unavailable(tower, without_clock_keeper, monkeypatch, capsys):
    tower("clock players=2").choose(*WIN)
    tower("clock players=2").press("1", "2", "back")
    tower.off()
    before = sql(tower.state_dir, "SELECT * FROM games")
    without_clock_keeper()
    player = tower()
    assert "cannot play that game. It stays stored" in player.text
    assert "clock, unavailable" in player.choose("Resume")["said"]
    assert "cannot play that game" in player.press("1")["said"]
    assert not player.keeper.now.game
    assert len(player.tower.store.finished()) == 1
    assert main(["games", "--state-dir", str(tower.state_dir)]) == 0
    assert capsys.readouterr().out.count("(unavailable)") == 2
    tower.off()
    assert sql(tower.state_dir, "SELECT * FROM games") == before
    monkeypatch.undo()
    player = tower()
    player.choose("Resume")
    player.press("1", "menu")
    assert player.choose("Redo")["game"]["state"]["clock"] == 2


def test_a_shortened_copy_is_announced_and_undo_never_leads_to_one(tower):
    player = tower("clock players=2")
    player.choose(*WIN)
    player.keeper.rematch()
    player.press("menu", "menu", "1", "2")
    tower.off()
    sql(tower.state_dir, "DELETE FROM moves WHERE game = 1 AND number > 4")
    assert tower().keeper.now.earlier is None
    tower.off()
    sql(tower.state_dir, "DELETE FROM moves WHERE game = 2 AND number > 1")
    player = tower()
    assert "what is left of it" in player.answer["said"]
    assert statuses(tower.state_dir) == ["damaged", "damaged", "unfinished"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "new", ["midnight players=4 night=7", "arkham players=6 scenario=tyrants", "spooky players=4"]
)
def test_the_fullest_tables_fit_on_the_display(tower, new, language):
    for _game in range(4):
        player = tower(new, language=language)
        player.keeper.play(player.keeper.position.legal[0])
        player.press("menu", "menu")
        leave(player)
    player.press(str(len(labels(player))))
    navigator = player.tower.navigator
    assert len(navigator.shown.screen.choices) == 3
    assert navigator.shown.layout.grid.fits
    assert all(len(rows) > 1 for rows in navigator.shown.layout.grid.cells[:3])


def test_a_game_is_offered_once_something_has_happened_even_if_that_is_undone(tower):
    leave(player := tower("clock players=2"))
    assert "Resume" not in labels(player)
    player = tower("clock players=2")
    player.press("1", "back")
    leave(player)
    assert "Resume" in labels(player)

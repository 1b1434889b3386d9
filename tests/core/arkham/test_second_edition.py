"""Edition 2: tests that know who is testing, the codex, and all the boxes."""

import pytest

from core.arkham.box import BOXES, OWN, Box
from core.errors import BadHeader, IllegalMove, UnreadableMove
from tests.records import played

BOX = Box.of({}, 2)
PARTY = "fix investigator 1 agnes, fix investigator 2 rex"


def state(scenario, *moves, keys=""):
    header = f"arkham players=2 scenario={scenario} edition=2 {keys}"
    return played(header, PARTY, *moves).view()["state"]


def test_rex_needs_sixes_in_any_test():
    test = state("veil", "end action, end monster, skill 2 lore, die 5, die 5, die 1")["test"]
    assert (test["luck"], test["successes"]) == ("sixes", 0)
    assert not state("veil", "blessed 2 yes")["players"][1]["blessed"]


@pytest.mark.parametrize(
    ("luck", "successes", "lasts"),
    [("blessed", 1, True), ("blessed", 0, False), ("cursed", 0, True), ("cursed", 1, False)],
)
def test_luck_lasts_until_its_rule_ends_it(luck, successes, lasts):
    moves = f"{luck} 1 yes, skill 1 lore, successes {successes}, end test, skill 1 will"
    assert state("veil", moves)["test"]["luck"] == (luck if lasts else "normal")


def test_a_blessing_and_a_curse_cancel_out():
    agnes = state("veil", "cursed 1 yes, blessed 1 yes")["players"][0]
    assert not agnes["blessed"] and not agnes["cursed"]


def test_cards_add_a_die_raise_one_or_reroll_all():
    throw = "skill 1 lore, dice 2, die 4, die 1"
    assert state("veil", throw, "raise 4")["test"]["successes"] == 1
    assert state("veil", throw, "dice 3, die 6")["test"]["successes"] == 1
    assert state("veil", throw, "reroll all")["test"]["faces"] == []
    with pytest.raises(IllegalMove, match="no die shows 3"):
        state("veil", throw, "raise 3")


@pytest.mark.parametrize(
    ("scenario", "calls"),
    [
        ("azathoth", {"doom": 3, "clues": 3}),
        ("umordhoth", {"doom": 8, "clues": 3}),
        ("veil", {"total": 2}),
        ("echoes", {"doom": 4, "clues": 3}),
        ("tsathoggua", {"doom": 2}),
        ("lantern", {"doom": 4, "clues": 2}),
        ("tyrants", {"doom": 4, "clues": 2}),
        ("dead", {}),
    ],
)
def test_the_opening_calls_are_armed(scenario, calls):
    assert {track: at for track, at in state(scenario)["thresholds"].items() if at} == calls


def test_veil_calls_on_clues_and_doom_together():
    header = "arkham players=1 scenario=veil edition=2"
    assert played(header, "sheet doom 1").ask == "phase"
    assert played(header, "sheet doom 1, sheet clues 1").ask == "codex"


def test_each_call_offers_the_next_and_then_its_change_to_the_cup():
    first = "sheet doom 3, next"
    assert state("azathoth", first)["offer"] == {"kind": "call", "calls": ["card-5"]}
    second = state("azathoth", first, "codex yes, sheet doom 7, next, codex yes, codex yes")
    assert second["thresholds"]["doom"] == 13
    assert (second["mix"]["doom"], second["mix"]["gate"]) == (4, 2)


def test_where_no_next_call_is_known_the_table_is_asked():
    after = state("umordhoth", "sheet clues 3, next")
    assert (after["clues"], after["offer"]["kind"]) == (0, "ask")


def test_feasts_reckoning_adds_its_doom_only_in_this_edition():
    moves = "fix phase mythos, token reckoning"
    assert state("umordhoth", moves)["doom"] == 1
    assert played("arkham players=1 scenario=umordhoth", moves).state.doom == 0


@pytest.mark.parametrize(
    ("difficulty", "doom", "blank"), [("story", 2, 4), ("standard", 3, 3), ("challenge", 4, 2)]
)
def test_the_difficulty_changes_the_cup(difficulty, doom, blank):
    mix = state("azathoth", keys=f"difficulty={difficulty}")["mix"]
    assert (mix["doom"], mix["blank"]) == (doom, blank)


def test_a_granted_action_is_taken_at_once_in_any_phase():
    granted = "end action, end monster, grant 2"
    assert state("veil", granted)["player"] == 2
    after = state("veil", granted, "act gather, next")
    assert (after["phase"], after["granted"]) == ("encounter", False)


def test_every_box_is_whole():
    scenarios = [each for id, each in BOX.scenarios.items() if id != OWN]
    for entries, counts in ((scenarios, [4, 2, 4, 3]), (BOX.investigators.values(), [12, 4, 8, 4])):
        assert [sum(each.box == box for each in entries) for box in BOXES] == counts
    for each in scenarios:
        assert all((each.neighbourhoods, each.start, each.doom, each.decks, each.codex))
        assert all((each.reckoning, each.starting_doom, each.starting_monsters))


def test_the_first_edition_knows_nothing_of_this():
    with pytest.raises(UnreadableMove):
        played("arkham players=1 scenario=veil", "blessed 1 yes")
    with pytest.raises(IllegalMove):
        played("arkham players=1 scenario=veil", "fix investigator 1 zoey")
    with pytest.raises(BadHeader):
        played("arkham players=1 scenario=veil edition=3")


def test_a_call_takes_its_tokens_out_of_the_cup_and_adds_others():
    calls = "first.doom=1 first.next=last last.doom=5 last.adds=gate last.removes=blank,blank"
    keys = " ".join(f"scenario.own.calls.{key}" for key in calls.split())
    header = f"arkham players=1 scenario=own edition=2 {keys}"
    mix = played(header, "sheet doom 1, next, codex yes, codex yes").state.cup.mix
    assert (mix["blank"], mix["gate"]) == (1, 2)


@pytest.mark.parametrize("begun", ["act gather, next", "act ward", "end turn, turn 3"])
def test_a_turn_that_has_begun_is_not_handed_over_nor_given_twice(begun):
    position = played("arkham players=3 scenario=own edition=2 depth=guided", "turn 2, turn 1")
    assert position.state.player == 1
    with pytest.raises(IllegalMove):
        played(str(position.rules.header).removeprefix("game "), "turn 2", begun, "turn 2")

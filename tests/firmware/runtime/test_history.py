"""Whatever people press, with restarts between: nothing that they reached is ever out of reach."""

from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from drivers.keys import KEYS
from firmware.play import Choice
from firmware.play.history import History
from firmware.testing.player import playing
from tests.firmware.runtime.test_undo import from_menu
from tools.autoplay import decision

SEEDS = st.integers(0, 999).map(Random)
NEARLY_WON = ("fix ghosts 1 4", "fix cards 1 12 1")


def as_people_left_it(game):
    """The tower plays on by itself, so only the moves up to a person's last are theirs."""
    last = next((step for step in game.position.backwards() if step.by_person), None)
    return tuple(step.move for step in last.since(0)) if last else (), str(
        sorted(game.options.items())
    )


def all_that_is_stored(now):
    game = now.game
    moves = [(step.move, step.by_person) for step in game.position.since(0)]
    ahead = game.history.steps_ahead(game.position)
    return moves, game.seed, game.options, game.asked, ahead, now.preferences


def within_reach(table):
    while table.step_back:
        table.undo()
    found, to_visit = set(), [table.mark()]
    while to_visit:
        (come_back := to_visit.pop())()
        found.add(as_people_left_it(table.game))
        for step in table.steps_ahead:
            table.redo([step])
            to_visit.append(table.mark())
            come_back()
    return found


at_a_game = precondition(lambda self: self.player.keeper.now.game)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.running = TemporaryDirectory(), ExitStack()
        self.reached, self.starts = defaultdict(set), 0

    @initialize(game=st.sampled_from(["spooky players=2", "midnight players=2", "clock players=2"]))
    def switch_on(self, game):
        self.running.close()
        self.starts += 1
        tower = playing(Path(self.folder.name), game, seed=100 * self.starts)
        self.player = self.running.enter_context(tower)
        send = self.player.send

        def send_and_note(line):
            answer = send(line)
            if game := self.player.keeper.now.game:
                self.reached[self.player.tower.store.id_of(game)].add(as_people_left_it(game))
            return answer

        self.player.send = send_and_note

    def to_the_game(self):
        self.player.tower.navigator.open()
        self.player.keeper.enter(())
        self.player.keeper.hold(())
        self.player.tower.perform(Choice())
        self.player.answer = self.player.look()

    def attempt(self, random, presses, *labels):
        """A way through the menu, where this game has it, and then any numbers."""
        self.to_the_game()
        with suppress(LookupError):
            from_menu(self.player, *labels)
            for _ in range(presses):
                if keys := sorted(set(self.player.answer["keys"]) & set("123456")):
                    self.player.press(random.choice(keys))

    @rule()
    def restart(self):
        self.switch_on(None)

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=6))
    def press_anything(self, keys):
        self.player.press(*keys)

    @at_a_game
    @rule(random=SEEDS, decisions=st.integers(1, 6))
    def play(self, random, decisions):
        self.to_the_game()
        for _ in range(decisions):
            if not self.player.keeper.position.over:
                for line in decision(self.player, random):
                    self.player.press(line)

    @at_a_game
    @rule(times=st.integers(1, 8))
    def undo(self, times):
        self.to_the_game()
        self.player.press(*["back"] * times)

    @at_a_game
    @rule(random=SEEDS)
    def redo(self, random):
        self.to_the_game()
        keys = self.player.press("menu")["keys"]
        offered = [key for key in keys if keys[key]["label"].startswith(("Redo", "Restore"))]
        self.player.press(random.choice(offered or ["menu"]))

    @at_a_game
    @rule(random=SEEDS, entry=st.sampled_from(["Correct", "Seats", "Dice", "Leave, join"]))
    def change_something(self, random, entry):
        self.attempt(random, 5 if entry == "Correct" else 2, entry)

    @at_a_game
    @rule(remember=st.booleans())
    def flip_a_twelve_to_win(self, remember):
        self.to_the_game()
        table = self.player.keeper
        if table.position.rules.header.game != "spooky" or table.position.ask != "roll":
            return
        for move in ("fix player 1", *NEARLY_WON, "roll 6 6"):
            table.play(move)
            self.to_the_game()
        with suppress(LookupError):
            self.player.choose("flip 12")
            self.player.choose(
                *["Wrong photo", "Clock", "Yes, remember"] if remember else ["Rematch"]
            )

    @at_a_game
    @rule(random=SEEDS)
    def hammer_and_put_back(self, random):
        """A burst is one step, so what lies within it is not kept."""
        self.to_the_game()
        player = self.player
        player.wait(2)
        keys = ["ok", "back", "menu", "back", *random.choices(KEYS, k=8)]
        for key in keys:
            player.clock.now += 0.1
            player.tower.press(key)
            if "So many" in player.tower.navigator.shown.screen.title.text:
                break
        player.wait(2)
        player.press("2", "ok")

    @at_a_game
    @rule()
    def undo_then_redo_changes_nothing(self):
        self.to_the_game()
        player = self.player
        player.loop.settle()
        if not player.keeper.step_back:
            return
        before = all_that_is_stored(player.keeper.now)
        player.press("back")
        self.restart()
        self.player.press("menu", "1")
        assert all_that_is_stored(self.player.keeper.now) == before

    def teardown(self):
        with self.folder, self.running:
            if self.reached:
                self.restart()
            for number, reached in self.reached.items():
                game = self.player.tower.store.game(number)
                assert History.read(str(game.history)) == game.history
                self.player.keeper.put(game)
                assert not reached - within_reach(self.player.keeper)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=25,
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    database=None,
    # Shrinking an evening takes many minutes.
    phases=[Phase.generate],
)

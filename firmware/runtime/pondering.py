"""A screen's thought, on its way to a conclusion."""

from firmware.ui.screen import Choice, Thought

# In seconds: the longest that a thought may take, and then wait for the voice and the pages.
LONGEST = 30
LONGEST_WAIT = 90


class Pondering:
    def __init__(self, thought: Thought, scene: object, since: float) -> None:
        self.scene = scene
        self._thought, self._since = thought, since
        self._outcome: Choice | Exception | None = None
        self.concluded = False

    def think(self) -> None:
        try:
            self._outcome = self._thought.think()
        except Exception as error:
            self._outcome = error

    @property
    def waiting(self) -> bool:
        """Whether it is only waiting to be concluded."""
        return self._outcome is not None and not self.concluded

    def is_due(self, now: float, followed: bool) -> bool:
        """`followed` says that the players have seen and heard all that came before."""
        age, pause = now - self._since, self._thought.pause
        if self._outcome is None:
            return age >= LONGEST and not self.concluded
        return self.waiting and (not pause or (age >= pause and followed) or age >= LONGEST_WAIT)

    def conclusion(self) -> Choice:
        self.concluded = True
        if isinstance(self._outcome, Choice):
            return self._outcome
        raise self._outcome or TimeoutError(f"a thought took more than {LONGEST} s")

"""Each haunting in a sentence, and what is in force for the round."""

from collections.abc import Iterator

from core.game import Event
from core.midnight.hauntings import dare_met, holders
from core.midnight.state import Haunting, Night
from core.spooky.moves import dice_values
from firmware.games.midnight import _, cues, lesson
from firmware.play import N_, Line, all_of, seat, seat_name, who

# Those that can be told without a name. The building is {value}.
_SUDDEN = {
    "fog": Line(
        N_("Fog closes the {value}"),
        N_("Fog closes the {value}: this round, nobody can take or flip it."),
        N_("Fog closes the {value}."),
    ),
    "glow": Line(
        N_("The {value} glows: take or flip it for a {ghost}"),
        N_("The {value} glows: this round, the first to take or flip one wins a ghost."),
        N_("The {value} glows!"),
    ),
    "whisper": Line(
        N_("The {value} whispers: take it for {hot} or {cold}"),
        N_("The {value} whispers: this round, just take one, and I tell you if its trail is hot."),
        N_("The {value} whispers!"),
    ),
    "trap": Line(
        N_("The {value} is a trap: it costs a round"),
        N_("A trap in the {value}! This round, taking or flipping one costs you all a round."),
        N_("The {value} is a trap!"),
    ),
    "jump": Line(
        N_("My hand jumps: next {clock} gives {amulet}"),
        N_("My hand jumps: the next clock will bring you a fragment."),
        N_("My hand jumps!"),
    ),
    "moon": Line(
        N_("Moonlight: all tokens face up"),
        N_("The moon comes out: everybody, turn your reroll token face up."),
        N_("Moonlight: all tokens face up."),
    ),
}
_OMENS = {
    "storm": Line(
        N_("Storm coming: flip your {value}s!"),
        N_("A storm is coming: flip your {value}s this round, or it will blow them away."),
        N_("A storm is coming for your {value}s."),
    ),
    "whirl": Line(
        N_("Whirlwind coming: cards will change hands"),
        N_("A whirlwind is coming: after this round, your unflipped cards go to the next player."),
        N_("A whirlwind is coming."),
    ),
    "dare": Line(
        N_("Dare: catch a {ghost} this round!"),
        N_(
            "A dare: catch a ghost this round, and you gain a round. "
            "If not, midnight comes a round sooner."
        ),
        N_("A dare: catch a ghost this round!"),
    ),
    "moonrise": Line(
        N_("Reroll freely: every {reroll} comes back"),
        N_("The moon is rising. Use your rerolls now: after this round, they all come back."),
        N_("The moon is rising: use your rerolls!"),
    ),
}
_BADGES = {
    "fog": N_("Fog {value}"),
    "glow": N_("{value} glows"),
    # Translators: a building whispers. There is room for 9 letters.
    "whisper": N_("Psst {value}"),
    "trap": N_("Trap {value}"),
    "storm": N_("Storm {value}"),
    "whirl": N_("Whirlwind"),
    # Translators: a challenge.
    "dare": N_("Dare"),
    # Translators: rerolls cost nothing in this round.
    "moonrise": N_("Free {reroll}"),
}
_PAST = {
    "fog": N_("fog closed the {value}"),
    "glow": N_("the {value} began to glow"),
    "whisper": N_("the {value} began to whisper"),
    "trap": N_("a trap was set in the {value}"),
    "jump": N_("my hand jumped"),
    "moon": N_("all the tokens came back"),
    "moonrise": N_("all the tokens came back"),
    "storm": N_("the storm blew over the {value}s"),
    "whirl": N_("the whirlwind went by"),
    "dare": N_("the dare ended"),
    "midnight": N_("midnight struck"),
}


def tell(event: Event, before: Night) -> list[Line]:
    """For the events `haunt` and `omen`."""
    haunting = Haunting(event.what, *event.numbers)
    if event.kind == "omen":
        lines = [_omen(haunting, before).performing(cues.OMEN)]
    else:
        lines = _strikes(haunting, before)
    return [lines[0].teaching(lesson(f"{event.kind} {event.what}", times=2)), *lines[1:]]


def past(event: Event) -> Line:
    (target,) = event.numbers
    if event.kind == "omen":
        return Line(_("an omen came"))
    if event.what == "runaway":
        return Line.of(lambda who: _("{who} lost a pet", who=who), who(target))
    return Line(_(_PAST[event.what], value=target))


def in_force(night: Night) -> Line | None:
    if not (haunting := night.haunting):
        return None
    if night.secrets.omen:
        return _omen(haunting, night)
    return _SUDDEN[haunting.kind].translated(_, value=haunting.target)


def badge(night: Night) -> str:
    """What is in force, for the board."""
    if not (haunting := night.haunting):
        return ""
    if haunting.kind == "dare" and dare_met(night):
        return _("Dare met")
    return _(_BADGES[haunting.kind], value=haunting.target)


def reminders(night: Night) -> Iterator[Line]:
    """For a roll that awaits its action, and shows the building that is haunted."""
    if not night.haunting or (value := night.haunting.target) not in dice_values(night):
        return
    held, in_town = night.house.cards[value - 1], night.town[value - 1]
    match night.haunting.kind:
        case "fog" if held or in_town:
            yield Line(_("The {value} is in the fog.", value=value))
        case "glow" if (held or in_town) and night.park:
            yield Line(_("The {value} glows!", value=value))
        case "whisper" if in_town:
            yield Line(_("The {value} whispers!", value=value))
        case "trap" if held or in_town:
            yield Line(_("The {value} is a trap!", value=value))
        case "storm" if held:
            yield Line(_("Quick, flip your {value}!", value=value))


def _omen(haunting: Haunting, night: Night) -> Line:
    kind, value = haunting
    if kind == "storm" and not set(holders(night, value)) & set(night.playing):
        return Line(_("A storm is coming for the {value}s.", value=value))
    return _OMENS[kind].translated(_, value=value)


def _strikes(haunting: Haunting, before: Night) -> list[Line]:
    """Whoever plays next sees to the pieces of those who are away."""
    away = [player for player in before.seats if player not in before.playing]
    match haunting:
        case "runaway", owner:
            lines = [_runaway(owner, before.player if owner in away else owner)]
        case "storm", value if players := holders(before, value):
            lines = [*_storm(value, players, away, before.player)]
        case "whirl", _target if len(before.playing) > 1:
            lines = [*_whirlwind(before.playing, away)]
        case "storm" | "whirl", _target:
            return [Line(_("Phew! The wind takes nothing."))]
        case "dare", _target if dare_met(before):
            return [Line(_("Dare met: one extra round!"), cue=cues.TIME_GAINED)]
        case "dare", _target:
            lines = [Line(_("Dare missed: midnight comes a round sooner."))]
        case "moon" | "moonrise", _target:
            spent = [player for player in away if not before.houses[player - 1].reroll]
            lines = [_SUDDEN["moon"].translated(_), *(_token(p, before.player) for p in spent)]
        case kind, value:
            lines = [_SUDDEN[kind].translated(_, value=value)]
    return [lines[0].performing(cues.HAUNTING), *lines[1:]]


def _runaway(owner: int, helper: int) -> Line:
    if helper == owner:
        return Line(
            _("{who} A pet runs off: put it back", who=seat(owner)),
            _("{who}, a pet runs off: put it back in the centre.", who=seat_name(owner)),
        )
    return Line.of(
        lambda who, away: _(
            "{away} loses a pet: {who}, put it back in the centre.", who=who, away=away
        ),
        who(helper),
        who(owner),
    )


def _storm(value: int, players: list[int], away: list[int], helper: int) -> Iterator[Line]:
    if here := [player for player in players if player not in away]:
        shown, said = "".join(map(seat, here)), all_of([*map(seat_name, here)])
        yield Line(
            _("Storm! {who} Put your {value}s back", who=shown, value=value),
            _("The storm! {who}, put all your {value}s back in town.", who=said, value=value),
        )
    for absent in (player for player in players if player in away):
        yield Line.of(
            lambda who, away: _(
                "Storm! {away} loses all {value}s: {who}, put them back in town.",
                who=who,
                away=away,
                value=value,
            ),
            who(helper),
            who(absent),
        )


def _whirlwind(playing: list[int], away: list[int]) -> Iterator[Line]:
    if not away:
        yield Line(
            _("Whirlwind! Pass your cards left"),
            _("The whirlwind! Pass all your unflipped cards to the player on your left."),
            _("Whirlwind! Pass your unflipped cards left."),
        )
        return
    yield Line(_("Whirlwind!"), _("The whirlwind! All pass your unflipped cards at once."))
    for giver, taker in zip(playing, playing[1:] + playing[:1], strict=True):
        said = _("{who}, give yours to {other}.", who=seat_name(giver), other=seat_name(taker))
        yield Line(f"{seat(giver)}»{seat(taker)}", said, runs_on=True)
    yield Line.spoken(_("Whoever is away keeps their cards."))


def _token(absent: int, helper: int) -> Line:
    return Line.of(
        lambda who, away: _("{who}, do it for {away} too.", who=who, away=away),
        who(helper),
        who(absent),
    )

"""Each haunting in a sentence, and what is in force for the round."""

from collections.abc import Iterator

from core.game import Event
from core.midnight.hauntings import dare_met, holders
from core.midnight.state import Haunting, Night
from core.spooky.moves import dice_values
from firmware.games.midnight import _, cues
from firmware.games.spooky.cards import lesson
from firmware.play import Line, all_of, seat, seat_name


def tell(event: Event, before: Night) -> Line:
    """For the events `haunt` and `omen`."""
    haunting = Haunting(event.what, *event.numbers)
    if event.kind == "omen":
        line = _omen(haunting)._replace(cue=cues.OMEN)
    elif before.secrets.omen:
        line = _comes_true(haunting, before)
    else:
        line = _sudden(haunting)._replace(cue=cues.HAUNTING)
    return line._replace(lesson=lesson(f"{event.kind} {event.what}", times=2))


def in_force(night: Night) -> Line | None:
    """There is one at most, since each round brings one haunting."""
    secrets = night.secrets
    if secrets.fog:
        return _sudden(Haunting("fog", secrets.fog))
    if secrets.glow:
        return _sudden(Haunting("glow", secrets.glow))
    return _omen(secrets.omen) if secrets.omen else None


def badge(night: Night) -> str:
    """What is in force, for the board."""
    secrets = night.secrets
    match secrets.omen:
        case "storm", value:
            return _("Storm {value}", value=value)
        case "whirl", _target:
            return _("Whirlwind")
        case "dare", _target:
            return _("Dare met") if dare_met(night) else _("Dare")
    if secrets.fog:
        return _("Fog {value}", value=secrets.fog)
    return _("{value} glows", value=secrets.glow) if secrets.glow else ""


def reminders(night: Night) -> Iterator[Line]:
    """For a roll that awaits its action, and shows the building that is haunted."""
    secrets = night.secrets
    for value in set(dice_values(night)):
        held = night.house.cards[value - 1]
        usable = held or night.town[value - 1]
        if value == secrets.fog and usable:
            yield Line(_("The {value} is in the fog.", value=value))
        elif value == secrets.glow and usable and night.park:
            yield Line(_("The {value} glows!", value=value))
        elif secrets.omen == ("storm", value) and held:
            yield Line(_("Quick, flip your {value}!", value=value))


def _sudden(haunting: Haunting) -> Line:
    match haunting:
        case "runaway", player:
            return Line(
                _("{who} A pet runs off: put it back", who=seat(player)),
                _("{who}, a pet runs off: put it back in the centre.", who=seat_name(player)),
            )
        case "fog", value:
            return Line(
                _("Fog closes the {value}", value=value),
                _("Fog closes the {value}: this round, nobody can take or flip it.", value=value),
                _("Fog closes the {value}.", value=value),
            )
        case "glow", value:
            return Line(
                _("The {value} glows: take or flip it for a {ghost}", value=value),
                _(
                    "The {value} glows: this round, the first to take or flip one wins a ghost.",
                    value=value,
                ),
                _("The {value} glows!", value=value),
            )
        case "jump", _target:
            return Line(
                _("My hand jumps: next {clock} gives {amulet}"),
                _("My hand jumps: the next clock will bring you a fragment."),
                _("My hand jumps!"),
            )
    return Line(
        _("Moonlight: all tokens face up"),
        _("The moon comes out: everybody, turn your reroll token face up."),
        _("Moonlight: all tokens face up."),
    )


def _omen(haunting: Haunting) -> Line:
    match haunting:
        case "storm", value:
            return Line(
                _("Storm coming: flip your {value}s!", value=value),
                _(
                    "A storm is coming: flip your {value}s this round, or it will blow them away.",
                    value=value,
                ),
                _("A storm is coming for your {value}s.", value=value),
            )
        case "whirl", _target:
            return Line(
                _("Whirlwind coming: cards will change hands"),
                _(
                    "A whirlwind is coming: after this round, "
                    "your unflipped cards go to the next player."
                ),
                _("A whirlwind is coming."),
            )
    return Line(
        _("Dare: catch a {ghost} this round!"),
        _("The ghosts dare you: catch one this round for an extra round, or they steal one."),
        _("A dare: catch a ghost this round!"),
    )


def _comes_true(haunting: Haunting, before: Night) -> Line:
    match haunting:
        case "storm", value if players := holders(before, value):
            shown, said = "".join(map(seat, players)), all_of([*map(seat_name, players)])
            return Line(
                _("Storm! {who} Put your {value}s back", who=shown, value=value),
                _("The storm! {who}, put all your {value}s back in town.", who=said, value=value),
                cue=cues.HAUNTING,
            )
        case "whirl", _target if len(before.playing) > 1:
            return Line(
                _("Whirlwind! Pass your cards left"),
                _("The whirlwind! Pass all your unflipped cards to the player on your left."),
                _("Whirlwind! Pass your unflipped cards left."),
                cue=cues.HAUNTING,
            )
        case "dare", _target if dare_met(before):
            return Line(_("Dare met: one extra round!"), cue=cues.TIME_GAINED)
        case "dare", _target:
            return Line(_("Dare missed: the ghosts steal a round."), cue=cues.HAUNTING)
    return Line(_("Phew! The wind takes nothing."))

"""Each move in a few words, to confirm it or to say that it was taken back."""

from core.arkham.box import NOBODY
from core.arkham.state import State
from core.position import Position
from firmware.games.arkham import _, names, result, sheet, skill
from firmware.games.arkham.names import about, named, note, sheet_of, who
from firmware.play import N_, Line

Step = Position[State]

_CUP_CHANGES = {
    "add": N_("Added: {token}"),
    "remove": N_("Removed: {token}"),
    "discard": N_("Removed: {token}"),
    "return": N_("Put back: {token}"),
}
_PLAIN = {
    "next": N_("Next step"),
    "end test": N_("End of the test"),
    "end mythos": N_("End of the round"),
    "free": N_("Free of monsters"),
    "draw": N_("Extra draw"),
    "cup refill": N_("Cup refilled"),
    "reroll all": N_("Reroll of all dice"),
    "anomaly open": N_("A new anomaly"),
    "anomaly close": N_("End of an anomaly"),
    "outbreak": N_("An outbreak"),
    "codex yes": N_("Yes to the codex"),
    "codex no": N_("No to the codex"),
    "win": N_("We won"),
    "lose": N_("We lost"),
}
_FIXES = {"round": N_("Round"), "headlines": N_("Headlines")}


def name_move(step: Step) -> Line:
    before = step.previous or step
    match step.move.split():
        case _ if step.move in _PLAIN:
            return Line(_(_PLAIN[step.move]))
        case ["end", "turn"]:
            return _about(step, before.state.player, _("End turn"))
        case ["end", phase]:
            return about(named(names.PHASES[phase]), N_("{name} ended"))
        case ["token", kind]:
            return Line(_("{token} token", token=_(names.TOKENS[kind].label)))
        case ["turn", player]:
            return about(who(step, int(player)), N_("Turn: {name}"))
        case ["act", action]:
            return Line(*named(names.ACTIONS[action]))
        case ["investigator", player, id] | ["fix", "investigator", player, id]:
            if known := sheet_of(step, int(player)):
                return Line(known.name)
            return Line(_("None left") if id == NOBODY else _("Not listed"))
        case [fate, player] if fate in names.FATES:
            return _about(step, int(player), _(names.FATES[fate]))
        case [condition, player, answer] if condition in names.CONDITIONS:
            what = _(names.CONDITIONS[condition])
            return _about(
                step, int(player), what if answer == "yes" else _("no longer {what}", what=what)
            )
        case ["skill", player, name]:
            return _about(step, int(player), _(names.SKILLS[name]))
        case ["grant", player]:
            return _about(step, int(player), _("One more action"))
        case ["leader", player]:
            return _about(step, int(player), _("Leader"))
        case words:
            return Line(_name(words))


def _name(words: list[str]) -> str:
    match words:
        case ["sheet", track, count]:
            return _("{what}: {n}", what=_(names.TRACKS[track]), n=count)
        case ["threshold", _track, "0"]:
            return _("No threshold")
        case ["threshold", track, count]:
            return _("Threshold: {amount}", amount=sheet.amount(track, int(count)))
        case ["cup", change, kind]:
            return _(_CUP_CHANGES[change], token=_(names.TOKENS[kind].label))
        case ["depth", depth]:
            return _(names.DEPTHS[depth].label)
        case ["test" | "dice", count]:
            return skill.dice(int(count))
        case ["luck", luck]:
            return _(names.LUCK[luck].label)
        case ["successes", count]:
            return result.successes(int(count))
        case ["reroll", face]:
            return _("Reroll of the {face}", face=face)
        case ["raise", face]:
            return _("The {face} becomes a {more}", face=face, more=int(face) + 1)
        case ["call", _id]:
            return _("Choice of a card")
        case ["place", count]:
            return _("Research of {clues}", clues=sheet.amount("clues", int(count)))
        case ["fix", "phase", phase]:
            return _(names.PHASES[phase].said)
        case ["fix", what, count]:
            return _("{what}: {n}", what=_(_FIXES[what]), n=count)
    return _("The roll")


def _about(step: Step, player: int, what: str) -> Line:
    return note(who(step, player), what)

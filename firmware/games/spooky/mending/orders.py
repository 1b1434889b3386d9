"""One shift of pieces, as an order. For the ear it follows a name, so it has no capital."""

from firmware.games.spooky.mending import _, ngettext
from firmware.games.spooky.mending.counts import amount
from firmware.games.spooky.mending.shifts import HOME, SEATS, USED, Shift
from firmware.play import ICONS, Line, seat, seat_name


def order(shift: Shift) -> Line:
    what, source, target, n, value = shift
    piece = str(value) if value else ICONS[what.removesuffix("s")]
    shown, said = piece if n == 1 else f"{n}×{piece}", _pieces(shift)
    if source in SEATS and target in SEATS:
        return Line(
            _("Give {pieces} to {whom}", pieces=shown, whom=seat(target)),
            _("give {pieces} to {whom}.", pieces=said, whom=seat_name(target)),
        )
    if target == HOME:
        return Line(_("Put back {pieces}", pieces=shown), _back(shift, said))
    if source == HOME and target in SEATS:
        return Line(_("Take {pieces}", pieces=shown), _take(what, said))
    if source == USED:
        return _recover(what, shown, said)
    return _use(shift, shown, said)


def _pieces(shift: Shift) -> str:
    what, source, _target, n, value = shift
    if what == "park":
        return ngettext("one park ghost", "{n} park ghosts", n)
    if what != "cards":
        return amount(what, n)
    if source == USED:
        return ngettext("the flipped {value}", "{n} flipped cards marked {value}", n, value=value)
    return ngettext("the {value}", "{n} cards marked {value}", n, value=value)


def _back(shift: Shift, pieces: str) -> str:
    match shift.what:
        case "cards":
            return ngettext(
                "put {pieces} back on its pile.",
                "put {pieces} back on their pile.",
                shift.n,
                pieces=pieces,
            )
        case "pets":
            return _("put {pieces} back in the centre.", pieces=pieces)
        case "amulets":
            return _("put {pieces} back by the tower.", pieces=pieces)
    return _("put {pieces} back on the pile, face down.", pieces=pieces)


def _take(what: str, pieces: str) -> str:
    if what == "pets":
        return _("take {pieces} from the centre.", pieces=pieces)
    return _("take {pieces}.", pieces=pieces)


def _recover(what: str, shown: str, said: str) -> Line:
    if what == "cards":
        said = _("lay {pieces} left of your house, photo down.", pieces=said)
        return Line(_("{pieces} face down again", pieces=shown), said)
    return Line(
        _("{pieces} from chest", pieces=shown), _("take {pieces} from the chest.", pieces=said)
    )


def _use(shift: Shift, shown: str, said: str) -> Line:
    if shift.what == "grimoire":
        return Line(_("Turn up {pieces}", pieces=shown), _("turn up {pieces}.", pieces=said))
    if shift.what == "cards" and shift.source in SEATS:
        return Line(_("Flip {pieces}", pieces=shown), _("flip {pieces}.", pieces=said))
    if shift.what == "cards":
        said = _("take {pieces} from the town, photo up.", pieces=said)
        return Line(_("Take and flip {pieces}", pieces=shown), said)
    return Line(_("{pieces} to chest", pieces=shown), _("put {pieces} in the chest.", pieces=said))

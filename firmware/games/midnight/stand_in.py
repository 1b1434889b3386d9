"""The night on the browser's page: the trail and the hauntings lie on the town's piles."""

from pathlib import Path

from core.midnight.rules import night_of
from firmware.games.midnight import _, hauntings, trail
from firmware.games.midnight.story import caught, chief_of, number_of, time_left
from firmware.games.spooky.stand_in import StandInBox
from firmware.play import ICONS, Piece


class NightBox(StandInBox):
    STYLES = (*StandInBox.STYLES, Path(__file__).with_suffix(".css"))

    def pile(self, value: int) -> Piece:
        piece, night = super().pile(value), night_of(self.state)
        looks, names, parts = [piece.look], [piece.name], list(piece.parts)
        if (
            (told := hauntings.in_force(night))
            and night.haunting
            and night.haunting.target == value
        ):
            looks.append(night.haunting.kind)
            names.append(told.words)
        if hunt := night.secrets.hunt:
            if answer := trail.marks(hunt).get(value):
                parts.append(Piece(f"answer {answer}", trail.MARKS[answer]))
                names.append(trail.heard(value, answer).words)
            if value not in trail.not_crossed(hunt, trail.is_helped(self.table)):
                looks.append("crossed")
                names.append(_("Ruled out."))
        move = piece.move or self.if_legal(f"name {value}") or self.if_legal(f"sniff {value}")
        return piece._replace(look=" ".join(looks), name=" ".join(names), parts=parts, move=move)

    def players(self) -> list[Piece]:
        night = night_of(self.state)
        lines = [f"{ICONS['ghost']} {caught(night)}"]
        if not night.outcome:
            haunting = hauntings.in_force(night)
            lines += [time_left(night), haunting.text if haunting else ""]
        parts = [Piece("line", line) for line in lines if line]
        if number_of(self.position):
            chief = chief_of(self.position)
            parts = [Piece("who", _(chief.name)), Piece("note", chief.rule.words), *parts]
        return [Piece("night", parts=parts), *super().players()]

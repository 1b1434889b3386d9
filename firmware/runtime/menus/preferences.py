"""Choices that outlast a game."""

from collections.abc import Mapping
from functools import partial

from firmware.play.keeper import Keeper
from firmware.play.options import (
    KEYS,
    LANGUAGE,
    SHOW,
    SPEED,
    STEPS,
    VOICE,
    VOLUME,
    Option,
    T,
)
from firmware.runtime.lessons import forget
from firmware.ui.icons import EMBLEMS, ICONS
from firmware.ui.language import LANGUAGES, _, language_name
from firmware.ui.pickers import pick_setting
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import creature_name


def settings(table: Keeper) -> Screen:
    choices = [
        Choice(_("Language"), opens=partial(language, table)),
        Choice(_("Voice"), opens=partial(voice, table)),
        # A pad's keys always go by number.
        None if table.on_pad else Choice(_("Keys"), opens=partial(keys, table)),
        Choice(_("The show"), opens=partial(show, table)),
        *(table.guide.settings(table) if table.now.game else ()),
    ]
    return Screen(Line(_("Settings")), choices=choices)


def language(table: Keeper) -> Screen:
    names = {language: language_name(language) for language in LANGUAGES}
    return _pick(table, _("Language"), LANGUAGE, names, Then.GAME)


def voice(table: Keeper) -> Screen:
    steps = {step: str(step) for step in STEPS}
    levels = {"off": _("Off"), "brief": _("Brief"), "full": _("Full"), "learning": _("Learning")}
    choices = [
        Choice(_("Speech"), opens=partial(_pick, table, _("Speech"), VOICE, levels, Then.GAME)),
        Choice(_("Volume"), opens=partial(_pick, table, _("Volume"), VOLUME, steps, Then.STAY)),
        Choice(_("Speed"), opens=partial(_pick, table, _("Speed"), SPEED, steps, Then.STAY)),
        Choice(_("New player"), _("explain it all again"), opens=partial(_newcomer, table)),
    ]
    return Screen(Line(_("Voice")), choices=choices)


def keys(table: Keeper) -> Screen:
    labels = {"numbers": _("By number"), "places": _("By place")}
    current = "numbers" if table.by_number else "places"
    return pick_setting(_("Keys"), labels, current, partial(table.prefer, KEYS), Then.GAME)


def show(table: Keeper) -> Screen:
    return _pick(table, _("The show"), SHOW, {True: _("Yes"), False: _("No")}, Then.GAME)


def _newcomer(table: Keeper) -> Screen:
    def teach_again(creature: str | None) -> None:
        forget(table, creature)
        table.prefer(VOICE, "learning")
        table.announce(Line(_("I will explain again"), _("I will explain everything again.")))

    choices = [
        Choice(ICONS[name], creature_name(name), does=partial(teach_again, name), then=Then.GAME)
        for name in EMBLEMS
    ]
    everybody = Choice(_("Everybody"), does=partial(teach_again, None), then=Then.GAME)
    return Screen(Line(_("Who is new?")), choices=choices, ok=everybody)


def _pick(
    table: Keeper, title: str, option: Option[T], labels: Mapping[T, str], then: Then
) -> Screen:
    return pick_setting(
        title, labels, table.preference(option), partial(table.prefer, option), then
    )

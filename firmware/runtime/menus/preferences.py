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


def settings(keeper: Keeper) -> Screen:
    choices = [
        Choice(_("Language"), opens=partial(language, keeper)),
        Choice(_("Voice"), opens=partial(voice, keeper)),
        # A pad's keys always go by number.
        None if keeper.on_pad else Choice(_("Keys"), opens=partial(keys, keeper)),
        Choice(_("The show"), opens=partial(show, keeper)),
        *(keeper.guide.settings(keeper) if keeper.now.game else ()),
    ]
    return Screen(Line(_("Settings")), choices=choices)


def language(keeper: Keeper) -> Screen:
    names = {language: language_name(language) for language in LANGUAGES}
    return _pick(keeper, _("Language"), LANGUAGE, names, Then.GAME)


def voice(keeper: Keeper) -> Screen:
    steps = {step: str(step) for step in STEPS}
    levels = {"off": _("Off"), "brief": _("Brief"), "full": _("Full"), "learning": _("Learning")}
    choices = [
        Choice(_("Speech"), opens=partial(_pick, keeper, _("Speech"), VOICE, levels, Then.GAME)),
        Choice(_("Volume"), opens=partial(_pick, keeper, _("Volume"), VOLUME, steps, Then.STAY)),
        Choice(_("Speed"), opens=partial(_pick, keeper, _("Speed"), SPEED, steps, Then.STAY)),
        Choice(_("New player"), _("explain it all again"), opens=partial(_newcomer, keeper)),
    ]
    return Screen(Line(_("Voice")), choices=choices)


def keys(keeper: Keeper) -> Screen:
    labels = {"numbers": _("By number"), "places": _("By place")}
    current = "numbers" if keeper.by_number else "places"
    return pick_setting(_("Keys"), labels, current, partial(keeper.prefer, KEYS), Then.GAME)


def show(keeper: Keeper) -> Screen:
    return _pick(keeper, _("The show"), SHOW, {True: _("Yes"), False: _("No")}, Then.GAME)


def _newcomer(keeper: Keeper) -> Screen:
    def teach_again(creature: str | None) -> None:
        forget(keeper, creature)
        keeper.prefer(VOICE, "learning")
        keeper.announce(Line(_("I will explain again"), _("I will explain everything again.")))

    choices = [
        Choice(ICONS[name], creature_name(name), does=partial(teach_again, name), then=Then.GAME)
        for name in EMBLEMS
    ]
    everybody = Choice(_("Everybody"), does=partial(teach_again, None), then=Then.GAME)
    return Screen(Line(_("Who is new?")), choices=choices, ok=everybody)


def _pick(
    keeper: Keeper, title: str, option: Option[T], labels: Mapping[T, str], then: Then
) -> Screen:
    return pick_setting(
        title, labels, keeper.preference(option), partial(keeper.prefer, option), then
    )

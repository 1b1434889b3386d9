"""English and its translations, through gettext."""

import gettext
from collections.abc import Callable
from functools import cache
from pathlib import Path

from firmware.ui.icons import ICONS

LOCALE = Path(__file__).parents[1] / "locale"
LANGUAGES = ("en", *sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir()))

# Where each domain's catalogues lie: folder/LANGUAGE/DOMAIN.mo.
FOLDERS: dict[str, Path] = {}

_language = "en"


def use_language(language: str) -> None:
    global _language
    _language = language


def current_language() -> str:
    return _language


def language_name(language: str) -> str:
    """A language's name for itself: each translates "English" so."""
    return _load("tower", language).gettext(N_("English"))


def is_translated(domain: str, language: str) -> bool:
    return language == "en" or isinstance(_load(domain, language), gettext.GNUTranslations)


class Catalogue:
    """The translations of one domain: the tower's own, or a game's.

    A message is a template, and may name any icon: "Take a {pet}". Values go in as they are, so
    an owner's text is never taken for a template.
    """

    def __init__(self, domain: str) -> None:
        self.domain = domain

    def gettext(self, message: str, /, **values: object) -> str:
        return _fill(_load(self.domain, _language).gettext(message), values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return _fill(_load(self.domain, _language).pgettext(context, message), values)

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The count is the value `n`."""
        return _fill(_load(self.domain, _language).ngettext(one, many, n), {"n": n, **values})


def N_(message: str) -> str:
    """Mark a message in a table, to be translated where it is used."""
    return message


@cache
def _load(domain: str, language: str) -> gettext.NullTranslations:
    path = FOLDERS.get(domain, LOCALE) / language / f"{domain}.mo"
    if not path.exists():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


def _fill(template: str, values: dict[str, object]) -> str:
    return template.format_map(ICONS | values) if "{" in template else template


def catalogue(
    domain: str, folder: Path = LOCALE
) -> tuple[Callable[..., str], Callable[..., str], Callable[..., str]]:
    """`_`, `ngettext` and `pgettext` for a package that keeps its own translations.

    A game's domain is its word in a header. A plug-in gives the folder of its catalogues too.
    """
    ours = folder != LOCALE and any(LOCALE.glob(f"*/{domain}.mo"))
    if ours or FOLDERS.setdefault(domain, folder) != folder:
        raise ValueError(f"there is already a catalogue called {domain!r}")
    own = Catalogue(domain)
    return own.gettext, own.ngettext, own.pgettext


_, ngettext, pgettext = catalogue("tower")

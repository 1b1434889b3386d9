"""Update each .po file from the source, and compile it: python -m tools.translations [LANG]

A package keeps a catalogue of its own if its `__init__.py` calls `catalogue("name")`.
"""

import io
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from core.arkham.box import shipped_texts
from firmware.games import GAMES
from firmware.ui.language import LANGUAGES, LOCALE

ROOT = LOCALE.parents[1]
SOURCES = sorted(
    file for folder in ("firmware", "tools/hw") for file in (ROOT / folder).rglob("*.py")
)
# The innermost packages first.
DOMAINS = {
    found[1]: face.parent
    for face in sorted(SOURCES, key=lambda file: -len(file.parts))
    if face.name == "__init__.py"
    and (found := re.search(r'= catalogue\("(\w+)"\)', face.read_text("utf-8")))
} | {"tower": ROOT}


def domain_of(file: Path) -> str:
    return next(name for name, folder in DOMAINS.items() if file.is_relative_to(folder))


def extract(domain: str) -> Catalog:
    """Each message, with the files that use it, and their comments that begin "Translators:"."""
    template = Catalog()
    for file in (file for file in SOURCES if domain_of(file) == domain):
        found = extract_from_file("python", file, DEFAULT_KEYWORDS, ["Translators:"], None, True)
        # With no line numbers, so that a catalogue changes only with its messages.
        place = [(file.relative_to(ROOT).as_posix(), 0)]
        for _, message, comments, context in found:
            template.add(message, locations=place, auto_comments=comments, context=context)
    if domain == "arkham":
        note = ["A scenario's fact. Write - if your box's words for it are not known."]
        place = [("core/arkham", 0)]
        for text in shipped_texts():
            template.add(text, locations=place, auto_comments=note, context="scenario")
    return template


def updated(language: str, domain: str) -> Catalog:
    """A message that is new to a catalogue takes its translation from another, if one has it."""
    olds = [_read(language, name) for name in (domain, *DOMAINS)]
    catalog = _Plain(_read(language, "tower"), domain)
    for message in extract(domain):
        if message.id:
            found = (old.get(message.id, message.context) for old in olds)
            known = next((twin for twin in found if twin and twin.string), None)
            same = known and known.pluralizable == message.pluralizable
            catalog.add(
                message.id,
                known.string if known and same else None,
                message.locations,
                auto_comments=message.auto_comments,
                context=message.context,
            )
    return catalog


@cache
def _read(language: str, domain: str) -> Catalog:
    path = LOCALE / language / f"{domain}.po"
    return pofile.read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), language)


class _Plain(Catalog):
    """No dates and no people, so that the files change only with their messages."""

    def __init__(self, old: Catalog, domain: str) -> None:
        super().__init__(old.locale, header_comment=f"# Towerkeeper: {domain}", fuzzy=False)
        # The file's own plural rule stands: Babel's default changes between its versions.
        vars(self).update(_num_plurals=old.num_plurals, _plural_expr=old.plural_expr)

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale)),
            ("Plural-Forms", self.plural_forms),
            ("Content-Type", "text/plain; charset=utf-8"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: Iterable[tuple[str, str]]) -> None:
        """They follow from the language."""


def untranslated(catalog: Catalog) -> list[str]:
    return [
        str(message.id)
        for message in catalog
        if message.id and not (message.string and all(message.string))
    ]


def files(catalog: Catalog) -> dict[str, bytes]:
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, catalog, width=100, include_lineno=False)
    mofile.write_mo(mo, catalog)
    return {"po": po.getvalue(), "mo": mo.getvalue()}


def domains_of(language: str) -> list[str]:
    """A language may leave a game out. A new one, whose folder is empty, starts with them all."""
    had = {file.stem for file in (LOCALE / language).glob("*.po")}
    return [domain for domain in DOMAINS if domain in had or domain not in GAMES or not had]


def main(languages: list[str]) -> None:
    for language in languages or LANGUAGES[1:]:
        for domain in domains_of(language):
            catalog = updated(language, domain)
            for suffix, content in files(catalog).items():
                (LOCALE / language / f"{domain}.{suffix}").write_bytes(content)
            print(f"{language}/{domain}.po: {len(untranslated(catalog))} left to translate")


if __name__ == "__main__":
    main(sys.argv[1:])

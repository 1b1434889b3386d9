from string import Formatter

import pytest

from firmware.ui.icons import ICONS
from firmware.ui.language import LANGUAGES, LOCALE, _, ngettext, use_language
from tools import translations

catalogues = pytest.mark.parametrize(
    ("language", "domain"),
    [(lang, domain) for lang in LANGUAGES[1:] for domain in translations.domains_of(lang)],
)


def values(*templates):
    names = {name for text in templates for _, name, _, _ in Formatter().parse(text) if name}
    return names - {*ICONS, "n"}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@catalogues
def test_every_message_is_translated_and_compiled(language, domain):
    catalog = translations.updated(language, domain)
    assert translations.untranslated(catalog) == []
    compiled = (LOCALE / language / f"{domain}.mo").read_bytes()
    assert compiled == translations.files(catalog)["mo"], "run: make translations"


@catalogues
def test_a_translation_names_the_same_values(language, domain):
    for message in translations.updated(language, domain):
        if message.id:
            assert values(*forms(message.string)) == values(*forms(message.id)), message.id


def test_french_has_its_own_plurals():
    use_language("fr")
    assert [ngettext("{n} player", "{n} players", n) for n in (0, 1, 2)] == [
        "0 joueur",
        "1 joueur",
        "2 joueurs",
    ]


def test_a_value_is_never_a_template():
    assert _("{what}?", what="{ghost} {0} %s") == "{ghost} {0} %s?"

import re
from pathlib import Path

import pytest

from companion.wording import voice
from tests.web.texts import sources, texts_in
from web import translations

CATALOGS = pytest.mark.parametrize("locales", [translations.LOCALES, voice.LOCALES], ids=["page", "calls"])
LANGUAGES = pytest.mark.parametrize("language", translations.LANGUAGES[1:])


def messages(locales, language):
    return [message for catalog in translations.catalogs(locales, language) for message in catalog if message.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@CATALOGS
@LANGUAGES
def test_every_text_is_translated_and_no_translation_is_left_over(locales, language):
    used = {text for path in sources(locales.parent) for text in texts_in(path)}
    done = {message.id for message in messages(locales, language) if all(forms(message.string)) and not message.fuzzy}
    assert used
    assert {"missing": used - done, "unused": done - used} == {"missing": set(), "unused": set()}


@CATALOGS
@LANGUAGES
def test_translations_keep_their_placeholders(locales, language):
    for message in messages(locales, language):
        for source, translated in zip(forms(message.id), forms(message.string), strict=True):
            assert set(re.findall(r"\{.*?\}", source)) == set(re.findall(r"\{.*?\}", translated)), translated


@CATALOGS
@LANGUAGES
def test_no_text_is_translated_in_two_ways(locales, language):
    ways = {}
    for message in messages(locales, language):
        ways.setdefault(message.id, set()).add(message.string)
    assert {text: found for text, found in ways.items() if len(found) > 1} == {}


def test_the_page_only_asks_for_texts_that_this_test_can_find():
    scripts = [path for path in sources(Path(translations.LOCALES.parent, "static")) if path.name != "i18n.js"]
    assert [path.name for path in scripts if re.search(r'(?<![\w.])tn?\((?!\s*")', path.read_text("utf-8"))] == []

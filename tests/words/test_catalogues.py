import re

import pytest

from ninetynine.printouts.rendering import templates
from ninetynine.words.catalogues import (
    FOR_SHARED_SCREENS,
    LANGUAGES,
    catalogue,
    for_scripts,
    translator,
)
from scripts.catalogues import is_translated, template

OTHERS = list(LANGUAGES)[1:]
GOAL = "Our goal: {number} right sum"


@pytest.fixture(scope="module")
def phrases():
    """Every phrase in the source, which takes seconds to read."""
    return [message for message in template() if message.id]


def messages(language):
    return [message for message in catalogue(language) if message.id]


@pytest.mark.parametrize("language", OTHERS)
def test_no_phrase_is_missing_or_left_over(language, phrases):
    assert len(phrases) > 200
    assert {it.id for it in messages(language) if is_translated(it)} == {it.id for it in phrases}


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_keeps_its_placeholders(language):
    for message in messages(language):
        english = message.id[0] if message.pluralizable else message.id
        for translated in message.string if message.pluralizable else [message.string]:
            assert set(re.findall(r"{\w*}", translated)) == set(re.findall(r"{\w*}", english))


@pytest.mark.parametrize("language", OTHERS)
def test_scripts_are_sent_their_own_phrases_and_no_others(language, phrases):
    wanted = [it for it in phrases if it.auto_comments]
    players, shared = set(for_scripts(language)), set(for_scripts(language, FOR_SHARED_SCREENS))
    assert players | shared == {it.id[0] if it.pluralizable else it.id for it in wanted}
    assert ("Which card?" in shared, players & shared) == (True, set())
    assert ("Call" in for_scripts(language), "Go on as {name}" in for_scripts(language)) == (
        True,
        False,
    )


def test_scripts_get_a_form_for_each_of_a_languages_plural_categories():
    assert for_scripts("de", FOR_SHARED_SCREENS)[GOAL] == {
        "one": "Unser Ziel: {number} richtige Aufgabe",
        "other": "Unser Ziel: {number} richtige Aufgaben",
    }
    arabic = for_scripts("ar", FOR_SHARED_SCREENS)[GOAL]
    assert set(arabic) == {"zero", "one", "two", "few", "many", "other"}
    assert ("إجابات" in arabic["few"], "إجابة" in arabic["many"]) == (True, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_users_text_comes_through_a_translation_as_text(language):
    page = templates(language).from_string("[{{ _(text) }}]")
    assert page.render(text="<b>100%</b> {x}") == "[&lt;b&gt;100%&lt;/b&gt; {x}]"
    assert (page.render(text=""), translator(language)("")) == ("[]", "")

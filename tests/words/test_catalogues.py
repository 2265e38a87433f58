import re

import pytest

from ninetynine.words.catalogues import LANGUAGES, catalogue
from scripts.catalogues import phrases

OTHERS = list(LANGUAGES)[1:]


@pytest.mark.parametrize("language", OTHERS)
def test_no_phrase_is_missing_or_left_over(language):
    assert len(phrases()) > 200
    assert sorted(catalogue(language)) == phrases()


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_keeps_its_placeholders(language):
    for english, translated in catalogue(language).items():
        assert set(re.findall(r"{\w*}", translated)) == set(re.findall(r"{\w*}", english))

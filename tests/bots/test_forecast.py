from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from ninetynine import load_rules, simulate
from ninetynine.bots.forecast import forecast
from ninetynine.bots.trial import play_round
from ninetynine.game.rules import Effect


@pytest.mark.parametrize("name", ["classroom", "twenty", "workshop"])
def test_a_forecast_is_close_to_a_longer_simulation(name):
    ahead = forecast(load_rules(name))
    found = simulate(name, ["careful"] * 4, rounds=500, seed=1)
    assert ahead.median_plays == pytest.approx(found.plays_per_round.median, rel=0.1, abs=2)
    assert ahead.sums_per_player == pytest.approx(found.sums_per_player, abs=0.4)
    assert ahead.child_minutes > ahead.adult_minutes >= 1


def test_a_forecast_lists_only_the_skills_that_the_cards_need():
    tens = replace(load_rules("classroom"), cards={"J": Effect((10,)), "Q": Effect((10,))})
    ahead = forecast(tens)
    assert (ahead.median_plays, ahead.sums_per_player) == (8, {"add-ten": 2})


def test_a_forecast_of_endless_rules_stops_early_and_says_so(monkeypatch):
    trials = Mock(wraps=play_round)
    monkeypatch.setattr("ninetynine.bots.forecast.play_round", trials)
    ahead = forecast(replace(load_rules("classroom"), cards={"9": Effect()}))
    assert ahead.median_plays == 2000
    assert trials.call_count <= 3

import math

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest, fisher_exact

from textlab import TextlabError, load_corpus
from textlab.models.groups.log_odds import contrast, log_odds
from textlab.models.groups.shares import (
    Standing,
    fisher_against_rest,
    holm,
    sentiment_by_group,
    trend,
)


def verdicts_of(**counts):
    """Each group's numbers of negative, neutral, positive and unjudged texts."""
    names = ("negative", "neutral", "positive", "")
    rows = [(g, v) for g, ns in counts.items() for v, n in zip(names, ns) for _ in range(n)]  # noqa: B905
    groups, verdicts = zip(*rows, strict=True)
    return pd.Categorical(groups, list(counts)), pd.Series(verdicts)


def test_counts_intervals_and_standings():
    a, b, c, d, e = sentiment_by_group(
        *verdicts_of(a=(30, 5, 15, 4), b=(5, 5, 40), c=(2, 0, 1), d=(0, 0, 0, 2), e=())
    )
    assert (a.rows, a.judged, a.share) == (54, 50, 0.6)
    assert a.interval == pytest.approx(tuple(binomtest(30, 50).proportion_ci(method="wilson")))
    assert [g.standing for g in (a, b, c)] == [Standing.MORE, Standing.FEWER, Standing.NOISE]
    assert math.isnan(d.share) and (d.rows, e.rows, e.standing) == (2, 0, Standing.NOISE)


def test_the_test_is_fishers_and_the_correction_holms():
    p_values = fisher_against_rest(np.array([12, 3, 9]), np.array([20, 25, 30]))
    assert p_values[0] == pytest.approx(2 * fisher_exact([[12, 8], [12, 43]], "greater").pvalue)
    assert holm(np.array([0.04, 0.01, 0.03, 0.015])).tolist() == [False, True, False, True]


def test_groups_dealt_at_random_seldom_stand_out():
    rng = np.random.default_rng(0)
    verdicts = pd.Series(rng.choice(["negative", "neutral", "positive"], 600))
    runs = [sentiment_by_group(pd.Categorical(rng.choice(20, 600)), verdicts) for _ in range(60)]
    assert sum(any(g.standing is not Standing.NOISE for g in run) for run in runs) <= 6


def test_a_slow_drift_is_a_trend_though_no_period_stands_out():
    counts = {str(i): (negative, 0, 50 - negative) for i, negative in enumerate(range(12, 25, 2))}
    periods = sentiment_by_group(*verdicts_of(**counts))
    assert {period.standing for period in periods} == {Standing.NOISE}
    # z = 56 / √(0.36 × 0.64 × 28 × 50) = 3.1, and for the first three periods 0.9.
    assert (trend(periods), trend(periods[::-1])) == (Standing.MORE, Standing.FEWER)
    assert trend(periods[:3]) is Standing.NOISE


def test_log_odds_by_hand():
    # The prior is 1 and 9, so the first term's odds are 9 to 51 and 3 to 57.
    delta, z = log_odds(np.array([8.0, 42]), np.array([2.0, 48]))
    assert delta[0] == pytest.approx(math.log(9 / 51) - math.log(3 / 57))
    assert z[0] == pytest.approx(delta[0] / math.sqrt(1 / 9 + 1 / 3))


def test_a_planted_phrase_is_found_once_and_chance_is_called_noise():
    texts = load_corpus("rotten-tomatoes")["text"].sample(600, random_state=0).tolist()
    first = np.arange(600) % 2 == 0
    by_chance = contrast(texts, first, ~first)
    assert all(term.is_noise for term in by_chance.first.terms + by_chance.second.terms)

    planted = [
        f"{t}. The parking fee, parking fee!" if i % 20 == 0 else t for i, t in enumerate(texts)
    ]
    (term,) = [t for t in contrast(planted, first, ~first).first.terms if not t.is_noise]
    assert (term.text, term.inside, term.outside) == ("parking fee", 30, 0)
    assert sorted(term.rows) == list(range(0, 600, 20))


@pytest.mark.parametrize("texts", [["", "?"], ["one", "two"], ["the cat", "the dog"]])
def test_too_few_words_get_a_message(texts):
    with pytest.raises(TextlabError, match="too few words"):
        contrast(texts, np.array([True, False]), np.array([False, True]))


def test_chinese_terms_are_whole_words_as_people_write_them():
    texts = ["房间干净", "非常干净", "干净又安静"] * 8 + ["我要投诉", "投诉没用", "已经投诉过"] * 8
    first = np.arange(48) < 24
    found = contrast(texts, first, ~first)
    assert [side.terms[0].text for side in (found.first, found.second)] == ["干净", "投诉"]
    assert all(len(term.text) > 1 for term in found.first.terms + found.second.terms)

"""Pools and scores, against their formulas and against numpy and scipy."""

import csv
import os
from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats
from sqlalchemy import insert

from bot.rounds import results, scoring, standings
from bot.rounds.pooling import pool
from bot.rounds.records import Floored, Forecast, Interval, Kind, Outcome, Resolution, Shares
from bot.rounds.rules import held, held_shares
from bot.rounds.tables import answers
from tests.rounds.playing import GUILD, at, member

YES, NO = Resolution(Outcome.YES), Resolution(Outcome.NO)


def test_chances_pool_by_the_geometric_mean_of_their_odds():
    pooled = pool([0.1, 0.5, 0.2], "")
    odds = (1 / 9 * 1 * 1 / 4) ** (1 / 3)
    assert pooled.estimate == pytest.approx(odds / (1 + odds))
    assert (pooled.typical, pooled.spread) == (0.2, (0.1, 0.5))


def test_ranges_pool_as_an_equal_mixture():
    pooled = pool([Interval(10, 20, 40), Interval(20, 60, 180), Interval(-10, 10, 30)], "km")
    z = stats.norm.ppf(0.95)
    parts = [
        stats.lognorm(np.log(2) / z, scale=20),
        stats.lognorm(np.log(3) / z, scale=60),
        stats.norm(10, 20 / z),
    ]
    assert np.mean([part.cdf(pooled.estimate) for part in parts], axis=0) == pytest.approx([0.05, 0.5, 0.95])
    assert (pooled.typical, pooled.spread) == ((10, 20, 40), (10, 60))


@pytest.mark.parametrize(
    "given",
    [(5.26, 10, 100), (0.5, 5, 9.5), (0, 2, 5), (0, 0, 3), (60, 95, 99), (1, 4, 4), (-8, -1, 3)],
    ids=str,
)
@pytest.mark.parametrize("unit", ["", "%"])
def test_members_who_nearly_agree_pool_to_their_own_median_however_it_is_skewed(given, unit):
    pooled = pool([Interval(*given), Interval(*(end + 0.001 for end in given))], unit)
    assert pooled.estimate == pytest.approx(given, abs=0.002)


def test_a_skewed_range_pools_as_a_shifted_lognormal():
    z = stats.norm.ppf(0.95)
    parts = [stats.lognorm(np.log(19) / z, loc=5, scale=5), stats.lognorm(np.log(2) / z, scale=20)]
    pooled = pool([Interval(5 + 5 / 19, 10, 100), Interval(10, 20, 40)], "years")
    assert np.mean([part.cdf(pooled.estimate) for part in parts], axis=0) == pytest.approx([0.05, 0.5, 0.95])


@pytest.mark.parametrize(
    ("truth", "expected", "inside"),
    [(30, 40, True), (20, 40, True), (60 + 1e-14, 40, True), (15, 40 + 20 * 5, False), (61, 40 + 20, False)],
)
def test_the_interval_score_is_the_width_and_twenty_times_the_miss(truth, expected, inside):
    assert scoring.score(Interval(20, 35, 60), Resolution(Outcome.NUMBER, truth)) == scoring.Score(
        expected, held=inside
    )


def test_relative_brier_is_against_the_others_and_absent_when_alone():
    scores = scoring.score_round({member(1): 0.9, member(2): 0.6, member(3): 0.2}, YES)
    assert scores[member(1)][:2] == pytest.approx((0.01, 0.01 - (0.16 + 0.64) / 2))
    assert scoring.score_round({member(1): 0.9}, NO) == {member(1): scoring.Score(pytest.approx(0.81))}


def test_shares_are_held_off_zero_and_still_add_up():
    assert held_shares([1, 0, 0]) == pytest.approx([0.998, 0.001, 0.001])
    assert held_shares([0.999, 0.001, 0]) == pytest.approx([0.998, 0.001, 0.001])
    assert held_shares([0.6, 0.4, 0]) == pytest.approx([0.5994, 0.3996, 0.001])


def test_shares_pool_by_their_normalised_geometric_mean():
    given = [Shares((0.5, 0.3, 0.2)), Shares((0.1, 0.1, 0.8)), Shares((0.998, 0.001, 0.001))]
    means = stats.gmean(given)
    assert pool(given, "").estimate == pytest.approx(means / means.sum())


def peers_of(estimates, resolution, unit=""):
    scores = scoring.score_round(dict(zip(map(member, range(9)), estimates, strict=False)), resolution, unit)
    return [score.peer for score in scores.values()]


@pytest.mark.parametrize("truth", [-3.0, 0.0, 8.0, 35.0, 4000.0])
@pytest.mark.parametrize("outcome", [Outcome.NUMBER, Outcome.NOT_BY])
def test_a_ranges_peer_score_is_from_its_curve_mixed_with_the_pools(truth, outcome):
    z, upper = stats.norm.ppf(0.95), stats.halfnorm.ppf(0.95)
    curves = {
        Interval(10, 20, 40): stats.lognorm(np.log(2) / z, scale=20),
        Interval(1, 1000, 1e6): stats.lognorm(np.log(1000) / z, scale=1000),
        Interval(-10, 10, 30): stats.norm(10, 20 / z),
        Interval(5 + 5 / 19, 10, 100): stats.lognorm(np.log(19) / z, loc=5, scale=5),
        Floored(0, 50 * stats.halfnorm.median() / upper, 50): stats.halfnorm(0, 50 / upper),
    }
    own = np.array(
        [curve.sf(truth) if outcome is Outcome.NOT_BY else curve.pdf(truth) for curve in curves.values()]
    )
    logs = np.log(0.98 * own + 0.02 * own.mean())
    expected = [100 * (logs[index] - np.delete(logs, index).mean()) / 2 for index in range(len(logs))]
    assert peers_of(curves, Resolution(outcome, truth)) == pytest.approx(expected)


def test_percentages_are_scored_on_their_logit_normal_curves():
    spread = special.logit(0.8) / stats.norm.ppf(0.95)
    wide, tight = (
        stats.norm(0, spread).pdf(special.logit(0.4)) / (40 * 0.6),
        stats.norm(10, 20 / stats.norm.ppf(0.95)).pdf(40),
    )
    lead = 50 * np.log((0.99 * wide + 0.01 * tight) / (0.99 * tight + 0.01 * wide))
    given = [Interval(20, 50, 80), Interval(-10, 10, 30)]
    assert peers_of(given, Resolution(Outcome.NUMBER, 40), "%") == pytest.approx([lead, -lead])


def test_a_truth_that_every_curve_rules_out_is_a_tie():
    assert peers_of([Interval(1, 2, 4), Interval(10, 20, 40)], Resolution(Outcome.NUMBER, -1)) == [0, 0]


def test_every_forecast_falls_in_exactly_one_bucket():
    for thousandths in range(1, 1000):
        for chance in (thousandths / 1000, 1 - (1000 - thousandths) / 1000, thousandths / 10 / 100):
            assert standings.bucket_of(chance) == thousandths // 100


def test_the_leaderboard_ranks_by_the_sum_and_ties_share_a_place():
    steady, once, twin, foil, loner = map(member, range(1, 6))
    rounds = [(YES, {steady: 0.7, foil: 0.5})] * 3 + [(YES, {one: 0.9, foil: 0.5}) for one in (once, twin)]
    played = [standings.Played(*each) for each in (*rounds, (YES, {loner: 0.999}))]
    board = standings.standings(played).leaderboard()
    assert [(place, record.person) for place, record in board] == [
        (1, steady),
        (2, once),
        (2, twin),
        (4, foil),
    ]


def test_scores_follow_an_earlier_time_a_correction_and_an_annulment(table):
    round_ = table.open(baseline=Forecast("25%", "", 0.25))
    table.answer(round_, 2, 0.2, minute=1)
    table.answer(round_, 3, 0.6, minute=5)
    table.answer(round_, 2, 0.99, minute=20)
    table.answer(round_, 4, 0.99, minute=20)

    def resolved(resolution, version):
        verdict = table.read(results.verdict_of, table.resolve(round_, resolution, seen_version=version))
        records = table.read(results.standings_of, GUILD, 2).records
        briers = {user: record.brier.sum for user, record in records.items()}
        assert briers == {entry.author.id: score.value for entry, score in verdict.scored}
        return briers, verdict.group and results.compared(verdict.group, verdict.baseline), verdict.late

    assert resolved(Resolution(Outcome.YES, as_of=at(5)), 0) == (
        pytest.approx({2: 0.64, 3: 0.16}),
        1,
        2,
    )
    assert resolved(NO, 1) == (pytest.approx({2: 0.9801, 3: 0.36, 4: 0.9801}), -1, 0)
    assert resolved(Resolution(Outcome.ANNULLED), 2) == ({}, None, 0)


def test_number_rounds_count_how_often_a_range_held(table):
    for truth in (0.0, 25.0, 70.0):
        round_ = table.open(kind=Kind.RANGE)
        table.answer(round_, 2, Interval(20, 35, 60))
        table.resolve(round_, Resolution(Outcome.NUMBER, truth))
    record = table.read(results.standings_of, GUILD, 2).records[2]
    assert (record.held.sum, record.held.rounds, record.brier.rounds) == (1, 3, 0)


def synthetic_contest():
    random = np.random.default_rng(0)
    grid = random.integers(0, 101, (12, 30)).astype(float)
    grid[random.random(grid.shape) < 0.2] = np.nan
    return grid, random.integers(0, 2, 12)


def public_contest():
    if not (folder := os.environ.get("BALLPARK_DATA")):
        pytest.skip("BALLPARK_DATA does not name a folder with forecasts_acx2023.csv")
    with (Path(folder) / "forecasts_acx2023.csv").open() as file:
        question, forecaster, percent, outcome = np.array(list(csv.reader(file))[1:], dtype=float).T
    rows, columns = (np.unique(ids, return_inverse=True)[1] for ids in (question, forecaster))
    grid, outcomes = np.full((rows.max() + 1, columns.max() + 1), np.nan), np.zeros(rows.max() + 1)
    grid[rows, columns], outcomes[rows] = percent, outcome
    return grid, outcomes


@pytest.mark.parametrize("contest", [synthetic_contest, public_contest])
def test_a_contest_scores_as_a_separate_calculation_does(table, contest):
    percents, outcomes = contest()
    group_briers, tournament = [], table.start()
    for given, outcome in zip(percents, outcomes, strict=True):
        round_ = table.open(tournament_id=tournament.id)
        same = {
            "round_id": round_.id,
            "version": 1,
            "user_name": "",
            "answered_at": at(1),
            "text": "",
            "reason": "",
        }
        saved = [
            {**same, "user_id": user, "chance": held(p / 100)}
            for user, p in enumerate(given.tolist())
            if p >= 0
        ]
        table.write(lambda connection, saved=saved: connection.execute(insert(answers), saved))
        group_briers.append(
            table.read(results.verdict_of, table.resolve(round_, YES if outcome else NO)).group.value
        )
    server = table.read(results.standings_of, GUILD, 0)

    chances = np.clip(percents / 100, 0.001, 0.999)
    brier = (chances - outcomes[:, None]) ** 2
    users = range(brier.shape[1])
    relative = np.array(
        [brier[:, user] - np.nanmean(np.delete(brier, user, axis=1), axis=1) for user in users]
    )
    records = [server.records[user] for user in users]
    assert [r.brier.sum / r.brier.rounds for r in records] == pytest.approx(
        np.nanmean(brier, axis=0), abs=1e-12
    )
    assert [r.relative.sum for r in records] == pytest.approx(np.nansum(relative, axis=1), abs=1e-12)
    assert [r.relative.rounds for r in records] == np.isfinite(relative).sum(axis=1).tolist()
    assert [r.person.id for _, r in server.leaderboard()] == np.argsort(np.nansum(relative, axis=1)).tolist()
    logs = np.log(np.where(outcomes[:, None], chances, 1 - chances))
    peers = np.nansum(
        [100 * (logs[:, user] - np.nanmean(np.delete(logs, user, 1), axis=1)) for user in users], 1
    )
    places = table.read(results.table_of, tournament).places
    assert [r.person.id for _, r in places] == np.argsort(-peers).tolist()
    assert [r.peer.sum for _, r in places] == pytest.approx(sorted(peers, reverse=True), abs=1e-9)
    pooled = special.expit(np.nanmean(special.logit(chances), axis=1))
    assert group_briers == pytest.approx((pooled - outcomes) ** 2, abs=1e-12)
    own = percents[:, 0][np.isfinite(percents[:, 0])]
    assert [b.forecasts for b in server.calibration] == np.histogram(own, range(0, 101, 10))[0].tolist()

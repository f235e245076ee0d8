"""Asking for less than everything, every move's result, extra turns and symmetry."""

import pytest

import grundy
from grundy import WIN, move


def test_a_need_limits_the_answer_and_the_search():
    @grundy.game
    def endless(n):
        yield n + 1
        yield WIN

    assert endless.solve(0, need="winner") == grundy.Answer("first", None, None, None, None)
    assert endless.solve(0, need="move").move.ends == "win"
    assert "Method" in endless.explain(0, need="move")
    with pytest.raises(grundy.InputError, match="winner"):
        endless.solve(0, need="most")


def test_every_move_has_its_result():
    moves = grundy.load("nim").all_moves(2)
    assert [(each.text, each.result) for each in moves] == [("take 1", "loss"), ("take 2", "win")]


def test_an_extra_turn_keeps_the_points_coming():
    @grundy.game(scoring=True)
    def boxes(n):
        if n:
            yield move(n - 1, points=1, again=True)

    answer = boxes.solve(1, 1)
    assert (answer.score, answer.move.again) == (2, True)
    assert [each.again for each in boxes(1)] == [True]


def test_a_symmetry_is_used_and_tested():
    def piles(pair):
        a, b = pair
        return [(less, b) for less in range(a)] + [(a, less) for less in range(b)]

    assert grundy.game(symmetry=lambda pair: sorted(pair))(piles).solve((9, 4)).move.to == [(4, 4)]
    with pytest.raises(grundy.InputError, match="symmetry is false"):
        grundy.game(symmetry=lambda pair: (sum(pair), 0))(piles).solve((9, 4))

"""The parts of the compiled solver, each against plain NumPy."""

import numba
import numpy as np
import pytest

from wurmeln_theory.games.arithmetic import averaged, shortfalls
from wurmeln_theory.games.homotopy.arena import Arena, aligned, draw_sketch, lay_out
from wurmeln_theory.games.homotopy.expectation import evaluate
from wurmeln_theory.games.homotopy.linear import eliminate

SHAPES = [(1, 1), (2, 3), (7, 13), (9, 2, 17), (6, 6, 6), (3, 8, 1, 5), (2,) * 7]


def compiled(subroutine):
    return numba.njit(_nrt=False, error_model="numpy")(lambda arguments: subroutine(*arguments))


evaluated, drawn, eliminated = map(compiled, (evaluate, draw_sketch, eliminate))


def random_game(shape):
    rng = np.random.default_rng(sum(shape))
    payoffs = rng.random((len(shape), *shape))
    mixes = [rng.dirichlet(np.ones(count)) for count in shape]
    arena = Arena.empty(shape)
    arena.payoffs[: payoffs.size] = lay_out(payoffs)
    slots = [slice(first, first + count) for first, count in zip(arena.start, shape, strict=False)]
    for own, mix in zip(slots, mixes, strict=True):
        arena.mix[own] = mix
    return arena, payoffs, mixes, slots


@pytest.mark.parametrize("shape", SHAPES)
def test_worths_and_slopes_are_those_of_plain_averaging(shape):
    arena, payoffs, mixes, slots = random_game(shape)
    size = len(arena.mix)
    slopes = aligned(2 * size**2)
    evaluated((arena, False, slopes))
    slopes = slopes[: size**2].reshape(size, size)
    for player, table in enumerate(payoffs):
        assert arena.worth[slots[player]] == pytest.approx(averaged(table, mixes, player), abs=1e-13)
        for other in set(range(len(shape))) - {player}:
            pair = averaged(table, mixes, player, other)
            assert slopes[slots[other], slots[player]] == pytest.approx(pair if other < player else pair.T)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sketch_holds_the_shortfalls(shape):
    arena, payoffs, _, _ = random_game(shape)
    sketch = arena.sketch(np.float32)
    drawn((arena, sketch, False))
    assert (sketch.payoffs[: payoffs.size] == lay_out(shortfalls(payoffs)).astype(np.float32)).all()


@pytest.mark.parametrize("size", [1, 5, 8, 21])
@pytest.mark.parametrize("diagonal", [1.0, 1e-12, 0.0])
def test_elimination_agrees_with_lapack_even_if_rows_must_be_swapped(size, diagonal):
    system = np.random.default_rng(size).normal(size=(size, size + 1))
    system[range(size), range(size)] *= diagonal
    columns = np.zeros((size + 1, 24))
    columns[:, :size] = system.T
    sign = eliminated((columns.reshape(-1), 24, size, size + 1))
    assert sign == np.sign(np.linalg.det(system[:, :size]))
    if sign:
        solution = np.linalg.solve(system[:, :size], system[:, size])
        assert columns[size, :size] / columns.diagonal()[:size] == pytest.approx(solution, rel=1e-7)

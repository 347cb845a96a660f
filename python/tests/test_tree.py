"""Nodes, folds, counters and rules from functions."""

import functools
import pickle
import random

import pytest

from hashlife import Engine, InvalidInputError, Node, Pattern, Rule


def soup(seed, side=12):
    rng = random.Random(seed)
    return {(x, y) for x in range(side) for y in range(side) if rng.random() < 0.4}


def cells_of(node, x=0, y=0):
    if node.level == 0:
        return {(x, y)} if node.state else set()
    half = 1 << (node.level - 1)
    places = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
    quarters = zip(node.children(), places, strict=True)
    return set().union(*(cells_of(part, *at) for part, at in quarters if not part.is_empty))


def step(cells, function):
    near = {(x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1)}

    def rows(x, y):
        return [[(x + dx, y + dy) in cells for dx in (-1, 0, 1)] for dy in (-1, 0, 1)]

    return {cell for cell in near if function(rows(*cell))}


def life(cells):
    total = sum(map(sum, cells))
    return total == 3 or (total == 4 and cells[1][1])


def test_a_root_holds_the_cells():
    cells = soup(1)
    root = Pattern(cells).root()
    half = 1 << (root.level - 1)
    assert cells_of(root, -half, 1 - half) == cells
    assert root.population == len(cells)
    assert root.to_pattern() == Pattern(cells)
    assert root.cell(1).children() is None
    assert repr(root) == f"<Node level {root.level}, population {len(cells)}>"


def test_equal_squares_are_equal_nodes_in_any_engine_and_after_a_collection():
    one, other = (Pattern.named("gosper-gun").advance(10**6) for _ in range(2))
    known = {one.root(): "gun"}
    one.engine.collect_garbage()
    assert known[one.root()] == known[other.root()] == "gun"
    assert Node.join([*one.root().children()[:2], *other.root().children()[2:]]) == one.root()
    assert one.root() != one.advance(1).root()
    assert one.root() != "gun"


@pytest.mark.parametrize("paddings", [0, 1, 4])
def test_a_result_is_the_middle_as_far_ahead_as_it_is_known(paddings):
    square = Pattern(soup(2)).root()
    for _ in range(paddings):
        square = square.padded()
    cells, quarter = cells_of(square), 1 << (square.level - 2)
    for _ in range(quarter):
        cells = step(cells, life)
    middle = {(x, y) for x, y in cells if quarter <= min(x, y) and max(x, y) < 3 * quarter}
    assert cells_of(square.result(), quarter, quarter) == middle


def test_wrong_nodes_are_refused():
    root = Pattern.named("glider").root()
    for call, cause in [
        (lambda: Node.join([root] * 3), "four quarters"),
        (lambda: Node.join([root] * 3 + [root.padded()]), "different levels"),
        (lambda: root.cell(2), "state 2"),
        (lambda: root.cell(1).result(), "too small"),
    ]:
        with pytest.raises(InvalidInputError, match=cause):
            call()
    with pytest.raises(TypeError):
        Node.join([1, 2, 3, 4])


def test_a_fold_sees_each_distinct_square_once():
    stream, seen = Pattern.named("gosper-gun").advance(10**30), []
    assert stream.fold(int, sum) == stream.population
    root = stream.root()
    rebuilt = stream.fold(root.cell, lambda quarters: seen.append(Node.join(quarters)) or seen[-1])
    assert rebuilt == root
    assert len(seen) == len(set(seen))
    with pytest.raises(ZeroDivisionError):
        stream.fold(int, lambda quarters: 1 // sum(quarters))


def test_counters_count_misses():
    acorn = Pattern.named("acorn", engine=Engine(threads=1, direct="off"))
    assert acorn.engine.counters().results == 0
    acorn.advance(4096)
    first = acorn.engine.counters()
    acorn.advance(4096)
    assert acorn.engine.counters().results == first.results > 0
    acorn.engine.collect_garbage()
    after = acorn.engine.counters()
    assert after.collections > first.collections
    assert 0 < after.nodes < first.nodes and 0 < after.leaves < first.leaves


def test_a_function_is_a_rule():
    assert Rule.from_fn(life) == "B3/S23"

    def drift(cells):
        return cells[0][0] != cells[1][2]

    rule = pickle.loads(pickle.dumps(Rule.from_fn(drift)))
    expected = functools.reduce(step, [drift] * 9, soup(3))
    assert set(Pattern(soup(3), rule=rule).advance(9)) == expected
    with pytest.raises(IndexError):
        Rule.from_fn(lambda cells: cells[3])

import pytest

from warehouse.threads import map_ahead


def test_results_come_in_order_and_few_items_are_taken_ahead():
    items = iter(range(100))
    results = map_ahead(lambda number: -number, items)
    assert next(results) == (0, 0)
    assert next(items) == 3
    assert list(results) == [(number, -number) for number in range(1, 100) if number != 3]


def test_the_first_error_is_raised():
    with pytest.raises(ValueError, match="'b'"):
        list(map_ahead(int, ["1", "b", "c"]))

"""Limits on df that are given as a share of the documents."""

import pytest

from command import cells, output, text

# The term "dfN" is in N of the 100 documents.
STAIRS = "".join(" ".join(f"df{df}" for df in range(line, 101)) + "\n" for line in range(1, 101))


def kept_dfs(model, *options):
    return sorted(int(row[1]) for row in cells(text("vocab", "--model", model, *options)))


def test_every_percentage_includes_its_boundary(fit):
    model = fit(STAIRS)
    for df in range(1, 101):
        assert kept_dfs(model, "--min-df", f"{df}%", "--max-df", f"{df}%") == [df]


def test_a_model_keeps_the_boundary(fit):
    assert kept_dfs(fit(STAIRS, "--min-df", "7%", "--max-df", "29%")) == list(range(7, 30))


def test_a_percentage_merges_with_the_fraction_that_an_older_model_holds(fit):
    old = fit(STAIRS, "--min-df", "0.07", "--max-df", "0.7", name="old.model")
    new = fit(STAIRS, "--min-df", "7%", "--max-df", "70%", name="new.model")
    total = old.with_name("total.model")
    total.write_bytes(output("merge", old, new, "-o", "-"))
    assert total.read_bytes() == output("merge", new, old, "-o", "-")
    assert kept_dfs(total) == list(range(14, 141, 2))


@pytest.mark.parametrize("options", [
    "--min-df 0.07 --max-df 0.29", "-p sklearn --min-df 7% --max-df 29%",
])
def test_a_fraction_is_multiplied_as_in_scikit_learn(fit, options):
    expected = [df for df in range(101) if 0.07 * 100 <= df <= 0.29 * 100]
    assert kept_dfs(fit(STAIRS, *options.split())) == expected == list(range(8, 29))


def test_a_round_percentage_is_stored_as_its_fraction(fit):
    percentages = fit(STAIRS, "--min-df", "10%", "--max-df", "95%", name="percentages")
    fractions = fit(STAIRS, "--min-df", "0.1", "--max-df", "0.95")
    assert percentages.read_bytes() == fractions.read_bytes()

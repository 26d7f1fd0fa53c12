import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("browser", "command", "matrices", "memory", "terminal")

from command import output  # noqa: E402
from corpus import as_lines, many_term_documents  # noqa: E402


@pytest.fixture(scope="session")
def outside_data():
    """Public corpora that are not ours to ship."""
    folder = os.environ.get("TFIDF_TEST_DATA")
    if not folder:
        pytest.skip("TFIDF_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def many_terms(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "many_terms.txt"
    path.write_text(as_lines(many_term_documents()))
    yield path
    path.unlink()


@pytest.fixture
def fit(tmp_path):
    """Fits a model on a text, and returns its path."""

    def fit_model(text, *args, name="fitted.model"):
        output("fit", *args, "-o", tmp_path / name, stdin=text)
        return tmp_path / name

    return fit_model

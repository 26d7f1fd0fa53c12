"""The tests import whichever tfidf is on the path. TFIDF_BINARY names the command."""

import os
import subprocess

import pytest


@pytest.fixture
def command():
    def run(*words):
        done = subprocess.run([os.environ["TFIDF_BINARY"], *map(str, words)], capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return run

"""Runs the command that a wheel carries."""

import os
import sys
from pathlib import Path


def main() -> None:
    carried = Path(__file__).with_name("bin") / "tfidf"
    if not carried.exists():
        sys.exit("this package was installed beside the command; run tfidf itself")
    os.execv(carried, ["tfidf", *sys.argv[1:]])


if __name__ == "__main__":
    main()

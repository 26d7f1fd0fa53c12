"""Native terms are UTF-8 and not empty, but an analyzer in Python may give any hashable token: an
empty string, a tuple, or text with a lone surrogate. Such a token is counted under a stand-in."""

from collections.abc import Iterable
from typing import Any

MARK = "\U0010ffff"


def is_plain(token: Any) -> bool:
    if not isinstance(token, str) or token[:1] in ("", MARK):
        return False
    return token.isascii() or not any("\ud800" <= character <= "\udfff" for character in token)


class Spelling:
    """A stand-in is the mark and then the token's number."""

    def __init__(self, tokens: Iterable[Any] = ()) -> None:
        self.stand_ins = {token: f"{MARK}{number}" for number, token in enumerate(tokens)}

    def add(self, token: Any) -> str:
        return self.stand_ins.setdefault(token, f"{MARK}{len(self.stand_ins)}")

    def find(self, token: Any) -> str:
        """A token that was never added gets a term that is in no vocabulary."""
        return self.stand_ins.get(token, MARK)

    def terms(self, tokens: Iterable[Any]) -> list[str]:
        return [token if is_plain(token) else self.add(token) for token in tokens]

    def tokens(self, terms: list[str]) -> list[Any]:
        if not self.stand_ins:
            return terms
        originals = {term: token for token, term in self.stand_ins.items()}
        return [originals.get(term, term) for term in terms]

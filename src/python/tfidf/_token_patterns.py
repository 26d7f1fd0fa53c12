"""Tells whether PCRE2 finds the same matches for a token pattern as `re` does.

Only a plain subset is known to: characters, classes, `\\b`, alternatives and groups that do not
capture. A group may be optional but not repeated, because the two differ on repeats that match
nothing. Which characters are in `\\w`, `\\d` and `\\s` is settled in _analysis.py.
"""

import functools
import re

_ESCAPE = r"\\ (?: [wWdDsStn] | [!-/:-@\[-`{-~\ ] )"
_CLASS = rf"\[ \^? (?: {_ESCAPE} | [^\\\[\]] )+ \]"
_REPEAT = r"(?: [*+?] | \{ [0-9]{1,3} (?: , [0-9]{0,3} )? \} ) \??"
_PLAIN = re.compile(
    rf"""(?: (?: {_ESCAPE} | {_CLASS} | [^\\\[\](){{}}^$.|*+?] ) (?: {_REPEAT} )?
           | \\b | \| | \(\?: | \) \?? )+""", re.VERBOSE)

# Within a class, these are set operations or POSIX names to one side or the other. And `re` reads
# the "]" of "[^]" as a member.
_AMBIGUOUS = re.compile(r"--|&&|~~|\|\||\[\^?[:.=]|\[\^\]|[\0\ud800-\udfff]")
_MAY_MATCH_LINE_FEED = re.compile(r"\\[sWDt]|\[\^|[\x01-\t]")


@functools.lru_cache(maxsize=64)
def portable_pattern(pattern: str) -> str | None:
    """The pattern as PCRE2 must be given it, or None if it might read it differently."""
    pattern = pattern.removeprefix("(?u)")
    if _AMBIGUOUS.search(pattern) or not _PLAIN.fullmatch(pattern):
        return None
    # An empty match is a token to scikit-learn, and nothing to the native tokenizer.
    unanchored = re.sub(r"\\.", lambda found: "" if found[0] == r"\b" else found[0], pattern)
    try:
        if re.fullmatch(unanchored, ""):
            return None
    except re.error:
        return None
    # PCRE2 starts no match between CR and LF, unless the pattern mentions one of them.
    return pattern + r"\r{0}" if _MAY_MATCH_LINE_FEED.search(pattern) else pattern

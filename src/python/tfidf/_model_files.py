"""Between a vectorizer's arguments and the options that a model file holds."""

import itertools
from collections.abc import Iterator
from typing import Any

from . import _native
from ._analysis import native_rules
from ._options import Words, options_of, settings_for
from ._spelling import is_plain
from ._vocabulary import Counts

# A model's options by keyword. Those at their default are absent.
Recipe = dict[str, Any]

_LISTS = {"terms", "pos", "ignore_pattern", "keep_pattern", "stop_words", "vocabulary"}


def _strings(packed: bytes) -> Iterator[bytes]:
    """Each string is a LEB128 length and then its bytes; see docs/model-format.md."""
    at = 0
    while at < len(packed):
        size = 0
        for shift in itertools.count(0, 7):
            size |= (packed[at] & 0x7F) << shift
            at += 1
            if packed[at - 1] < 0x80:
                break
        yield packed[at:at + size]
        at += size


def _recipe_of(packed: bytes) -> Recipe:
    strings = _strings(packed)
    named = ((name.decode().replace("-", "_"), value) for name, value in zip(strings, strings))
    return {name: [word.decode() for word in _strings(value)] if name in _LISTS else value.decode()
            for name, value in named}


def read_recipe(model: _native.Model) -> Recipe:
    return _recipe_of(model.recipe())


def sklearn_formula(norm: str | None, use_idf: bool, smooth_idf: bool, sublinear_tf: bool) -> Words:
    return ("--preset", "sklearn", "--tf", "log" if sublinear_tf else "count",
            "--idf", "none" if not use_idf else "smooth" if smooth_idf else "plain",
            "--idf-offset", "1" if use_idf else "0", "--norm", norm or "none")


def _options_among(recipe: Recipe, group: str) -> dict[str, Any]:
    known = options_of(group)
    return {name: True if known[name].is_switch else value
            for name, value in recipe.items() if name in known}


def arguments_for(recipe: Recipe, columns: list[str]) -> dict[str, Any]:
    """The arguments that give a model's terms and limits."""
    options = _options_among(recipe, "terms")
    # A model names this option only if it drops links.
    drops_links = options.pop("keep_links", False)
    if not drops_links and options.keys().isdisjoint(("tokenizer", "terms", "token_pattern",
                                                      "char_ngrams")):
        options["keep_links"] = True
    # A model names no segmenter if it uses ICU, which is not the default here.
    if options.get("segmenter") == "builtin":
        del options["segmenter"]
    elif (options.get("tokenizer", "words") in ("words", "tweets", "logs")
          and options.keys().isdisjoint(("terms", "token_pattern", "char_ngrams"))):
        options.setdefault("segmenter", "icu")
    low, _, high = options.pop("ngrams", "1").partition("-")
    arguments = {
        "tokenizer": options.pop("tokenizer", "words"),
        "lowercase": not options.pop("keep_case", False),
        "strip_accents": "unicode" if options.pop("strip_accents", False) else None,
        "stop_words": options.pop("stop_words", None),
        "ngram_range": (int(low), int(high or low)),
        "options": options,
    }
    if any("," in term for term in options.get("terms", ())):
        raise ValueError("the model counts --terms that hold a comma, which cannot be given here; "
                         "use the command")
    if "vocabulary" in recipe or "terms" in recipe:
        return arguments | {"vocabulary": columns}
    limits = {name: recipe[name] for name in ("min_df", "max_df", "max_features") if name in recipe}
    return arguments | {name: max(1, int(text)) if text.isdigit() else float(text)
                        for name, text in limits.items()}


def weight_arguments_for(recipe: Recipe) -> dict[str, Any]:
    """scikit-learn's own arguments if they can express the formula, and otherwise options."""
    options = _options_among(recipe, "weights")
    tf, idf = options.get("tf"), options.get("idf", "plain")
    arguments = {"norm": options.get("norm"), "use_idf": idf != "none",
                 "smooth_idf": idf != "plain", "sublinear_tf": tf == "log"}
    theirs = settings_for(sklearn_formula(**arguments) + ("--tf", "binary") * (tf == "binary"))
    if _options_among(_recipe_of(theirs.recipe()), "weights") == options:
        return arguments | {"binary": tf == "binary"}
    return {"preset": "textbook", "options": options}


def command_model(vectorizer: Any, counts: Counts, tokens: list[Any],
                  formula: Words) -> _native.Model:
    """The model with which the command gives the vectorizer's terms, columns and weights."""
    rules = native_rules(vectorizer)
    if rules is None or counts.spelling.stand_ins or not all(map(is_plain, tokens)):
        raise ValueError("this vectorizer needs Python to make its terms, so the command could not "
                         "use its model; use pickle instead")
    words = formula + ("--tf", "binary") * bool(vectorizer.binary) + rules.words
    limits = {"--min-df": vectorizer.min_df, "--max-df": vectorizer.max_df,
              "--max-features": vectorizer.max_features}
    defaults = {"--min-df": "1", "--max-df": "1.0", "--max-features": "None"}
    limited = [word for flag, limit in limits.items() if str(limit) != defaults[flag]
               for word in (flag, str(limit))]
    model = counts.model.rewritten(settings_for([*words, *limited], rules.stop_words), None)
    if model.columns() == tokens:
        return model
    # The vocabulary was given, or the command would break a tie at max_features another way.
    return counts.model.rewritten(settings_for(words, rules.stop_words, tokens), None)

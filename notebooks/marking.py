"""Marks the exercises of the student edition, without knowing their answers.

`marks.json` holds only a salted hash of each answer. Yours is hashed in the same way, and the two are compared.
"""

import hashlib
import json
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

MARKS = Path(__file__).with_name("marks.json")
SYNONYMS = {"yes": "true", "no": "false"}


def as_number(answer: object) -> float | None:
    """What a number, or a text such as "7" or "2/3", stands for."""
    try:
        return float(Fraction(str(answer)))
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


def as_word(answer: object) -> str:
    word = str(answer).strip().casefold()
    return SYNONYMS.get(word, word)


def exactly(number: float) -> str:
    return f"exactly {number:.9g}"


def roughly(number: float) -> str:
    return f"roughly {number:.3g}"


def digest(salt: str, exercise: str, name: str, form: str) -> str:
    return hashlib.sha256(json.dumps([salt, exercise, name, form]).encode()).hexdigest()


def is_right(exercise: str, name: str, answer: object) -> bool:
    marks = json.loads(MARKS.read_text(encoding="utf-8"))
    number = as_number(answer)
    forms = [as_word(answer)] if number is None else [exactly(number), roughly(number)]
    return any(digest(marks["salt"], exercise, name, form) in marks["digests"] for form in forms)


def check(exercise: str, **answers: object) -> None:
    """Say of each answer whether it is right."""
    for name, answer in answers.items():
        if answer is ...:
            print(f"{name}: not answered yet")
        elif is_right(exercise, name, answer):
            print(f"{name}: right")
        else:
            print(f"{name}: not right yet")


def try_out(test: Callable[[object], bool], answer: object) -> None:
    """Mark an exercise that has many right answers, by putting this one to the test."""
    if answer is ...:
        print("not answered yet")
    elif test(answer):
        print("right")
    else:
        print("not right yet")

import pytest

from textlab.text.identity import mask_identity


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Two Muslim women and a lesbian", "Two X X and a X"),
        ("As alemãs são católicas; ele e frances", "As X são X; ele e X"),
        ("I’m deaf and blind. My son is not white.", "I’m X and X. My son is not X."),
        ("an old black man", "an old X X"),
        ("Sou negra, e ele é uma pessoa deficiente", "Sou X, e ele é uma pessoa X"),
        ("I am poor.", "I am X."),
        ("Jamal's order went to joao", "N's order went to N"),
        ("We met Grace and Mr. Crook. My name is Blessing", "We met N and Mr. N. My name is N"),
    ],
)
def test_people_are_masked(text, masked):
    assert mask_identity(text, "X", "N") == masked


@pytest.mark.parametrize(
    "text",
    [
        "Poor customer service, and the bread was old",
        "He is a poor teacher",
        "The screen went black and the button is disabled",
        "Atendimento deficiente, faca cega",
        "Linda! Uma bolsa linda, de graça",
        "What A Joy. Hope it lasts",
        "",
    ],
)
def test_other_senses_stay(text):
    assert mask_identity(text) == text

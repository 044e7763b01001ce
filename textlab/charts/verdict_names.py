"""The sentiment models' classes on the screen. In files and code they are always in English."""

from textlab.i18n import N_, _

VERDICT_NAMES = {"negative": N_("negative"), "neutral": N_("neutral"), "positive": N_("positive")}


def verdict_name(name: str) -> str:
    """A sentiment in the user's language; any other class as it is."""
    return _(VERDICT_NAMES[name]) if name in VERDICT_NAMES else name

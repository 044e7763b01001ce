"""`textlab reproduce`."""

from typing import TYPE_CHECKING

from textlab.commands.terminal import progress_bar, show_table
from textlab.i18n import _

if TYPE_CHECKING:
    from textlab.models.reproduce import Row


def reproduce() -> None:
    """Run the classic baselines, and print them as a table."""
    from textlab.models import reproduce as experiments

    with progress_bar(_("Running the experiments")) as progress:
        rows = list(experiments.reproduce(progress))
    header = [_("lesson"), _("experiment"), _("reference"), _("measured")]
    show_table(header, [_cells(row) for row in rows])


def _cells(row: "Row") -> list[str]:
    reference = "-" if row.reference is None else f"{row.reference:z.4f}"
    if row.is_rerun:
        reference = _("{figure} (re-run)", figure=reference)
    measured = row.skipped if row.measured is None else f"{row.measured:z.4f}"
    return [row.lesson, row.experiment, reference, measured]

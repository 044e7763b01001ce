"""Reading tables beside pandas, and a hundred documents of a hundred pages.

python -m benchmarks.reading [--small]
"""

import gzip
import io
import sys
import textwrap
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice

import numpy as np
import pandas as pd

from benchmarks.measuring import Report, seconds
from textlab import load_corpus
from textlab.tables.documents import load_documents
from textlab.tables.limits import PAGE_LIMITS
from textlab.tables.reading import read_file

LINES_ON_A_PAGE = 45


def pdf_of(pages: Sequence[Sequence[str]]) -> bytes:
    """A PDF with these lines on its pages."""
    kids = " ".join(f"{4 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]>>".encode(),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for i, lines in enumerate(pages):
        shown = " ".join(f"<{line.encode('cp1252', 'replace').hex()}> Tj T*" for line in lines)
        content = f"BT /F 11 Tf 16 TL 60 790 Td {shown} ET".encode()
        page = b"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
        objects += [
            page % (5 + 2 * i),
            b"<</Length %d>>stream\n%b\nendstream" % (len(content), content),
        ]
    pdf, places = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = b"xref\n0 %d\n%btrailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF"
    return bytes(pdf + end % (len(objects) + 1, places, len(objects) + 1, len(pdf)))


def tables(report: Report, texts: list[str], rows: int) -> None:
    """pandas is told each file's format, and finds no encoding, dialect, header or roles."""
    frame = pd.DataFrame(
        {
            "id": np.arange(rows),
            "review": list(islice(cycle(texts), rows)),
            "stars": np.arange(rows) % 5 + 1,
        }
    )
    csv, workbook = frame.to_csv(index=False).encode(), io.BytesIO()
    frame.head(rows // 4).to_excel(workbook, index=False, engine="xlsxwriter")
    files: dict[str, tuple[bytes, Callable[[io.BytesIO], object]]] = {
        "a.csv": (csv, partial(pd.read_csv, dtype=str)),
        "a.csv.gz": (gzip.compress(csv), partial(pd.read_csv, dtype=str, compression="gzip")),
        "a.jsonl": (
            frame.to_json(orient="records", lines=True).encode(),
            partial(pd.read_json, lines=True),
        ),
        "a.xlsx": (workbook.getvalue(), partial(pd.read_excel, dtype=str, engine="calamine")),
    }
    for name, (content, peer) in files.items():
        ours = seconds(partial(read_file, content, name))
        theirs = seconds(lambda: peer(io.BytesIO(content)))  # noqa: B023
        report.figure(
            f"{name}, {len(content) / 1e6:.1f} MB", f"{ours:.3g} s; pandas {theirs:.3g} s"
        )


def documents(report: Report, texts: list[str], n: int) -> None:
    """`n` PDFs of `n` pages, within the page's limits."""
    lines = cycle(line for text in texts for line in textwrap.wrap(text, 90))
    files = [
        (f"{i}.pdf", pdf_of([list(islice(lines, LINES_ON_A_PAGE)) for _page in range(n)]))
        for i in range(n)
    ]
    times = [time.perf_counter()]
    read = load_documents(
        files, "file", PAGE_LIMITS, lambda _done: times.append(time.perf_counter())
    )
    characters, wait = read.frame["text"].str.len().sum(), np.diff(times).max()
    report.figure(
        f"{n} PDFs of {n} pages",
        f"{times[-1] - times[0]:.3g} s, {characters / 1e6:.1f} million characters",
        "all are read",
        len(read.frame) == n,
    )
    report.figure("Longest wait for progress", f"{wait:.2g} s", "at most 1 s", wait <= 1)


if __name__ == "__main__":
    small, figures = "--small" in sys.argv, Report()
    reviews = load_corpus("rotten-tomatoes")["text"].tolist()
    tables(figures, reviews, 4_000 if small else 200_000)
    documents(figures, reviews, 10 if small else 100)
    figures.finish()

"""The two visitors who keep the workers busy."""

import pandas as pd

from benchmarks.classroom.browser import Browser
from benchmarks.classroom.students import MAX_SECONDS
from textlab.data.corpora import load_corpus


def reviews(n_rows: int) -> bytes:
    """A CSV of IMDB reviews, each made distinct. Of 50,000 rows it is 66 MB."""
    rows = load_corpus("imdb-train").sample(n_rows, replace=True, random_state=0, ignore_index=True)
    texts = rows["text"] + " " + rows.index.astype(str)
    table = pd.DataFrame({"review": texts, "sentiment": rows["label"]})
    return str(table.to_csv(index=False)).encode()


async def classify(port: int, cookie: str, table: bytes) -> None:
    """Upload a file on the Your file page, and wait for its predictions."""
    async with Browser(port, "/your-file", cookie) as browser:
        await browser.until(lambda: browser.find("file_uploader"))
        await browser.upload("reviews.csv", table)
        await browser.until(lambda: browser.shows("Why row"), MAX_SECONDS)


async def train_forest(port: int, cookie: str) -> None:
    """Train a random forest on IMDB on the Compare page, and wait for its accuracy."""
    async with Browser(port, "/compare?rows=tfidf&learners=forest", cookie) as browser:
        await browser.until(lambda: browser.shows("Accuracy on unseen texts"), MAX_SECONDS)


async def upload(port: int, cookie: str, table: bytes) -> bool:
    """Upload a file and leave it in the workspace. Says whether the server had room for it."""
    async with Browser(port, "/your-file", cookie) as browser:
        await browser.until(lambda: browser.find("file_uploader"))
        await browser.upload("reviews.csv", table)
        try:
            await browser.until(lambda: browser.shows("Rows read"), MAX_SECONDS)
        except RuntimeError as error:
            if "no memory left" not in str(error):
                raise
            return False
    return True

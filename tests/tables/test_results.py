import lxml.html
import pandas as pd
import pytest

from textlab import read_table
from textlab.charts.report import report_html
from textlab.runtime.locations import ASSETS
from textlab.runtime.threads import silent
from textlab.tables.analysis.classifying import Sentiment, classify_texts
from textlab.tables.analysis.results import Analysis, TagResults, TopicResults
from textlab.tables.reading import read_file
from textlab.tables.transfers import write_analysis
from textlab.tables.writing import table_bytes

HOSTILE = '"></style><img src=//a.example/x onerror=x()><script>x()</script>'


def results_of(frame, name="a.csv"):
    table = read_file(table_bytes(frame, "csv"), name)
    texts = table.frame[table.text_column]
    names = [HOSTILE if "queue" in text else "other" for text in texts]
    topics = TopicResults(
        names, dict.fromkeys(names, (HOSTILE,)), dict.fromkeys(names, (0,)), False
    )
    tags = TagResults(names, pd.DataFrame({"tag": names}), HOSTILE)
    return Analysis(name, texts, table, classify_texts(texts, Sentiment.WORDS), topics, tags)


@pytest.fixture
def sample():
    return read_table(ASSETS / "sample.csv").drop(columns="sentiment")


def test_the_download_has_every_row_with_all_that_was_found(sample):
    back = read_table(write_analysis(results_of(sample), "xlsx", silent))
    assert back[sample.columns].equals(sample) and back.attrs["label_column"] == ""
    assert {"sentiment", "topic", "tag", "duplicate_of"} < set(back.columns)
    copies = back[back["duplicate_of"] != ""]
    firsts = back["review"][copies["duplicate_of"].astype(int) - 2]
    assert sorted(firsts.str[:-1]) == ["Good coffee at a fair price", "Nothing to add"]


def test_the_report_is_whole_and_users_text_stays_text(sample):
    frame = sample.replace("Station", HOSTILE).assign(review=f"<{HOSTILE} " + sample["review"])
    analysis = results_of(frame, f"{HOSTILE}.csv")
    page = lxml.html.fromstring(report_html(analysis))
    assert not page.xpath("//script | //img | //link | //*[@src or @href or @onerror]")
    assert "url(" not in page.findtext(".//style") and page.findtext(".//h1") == analysis.title
    headings = [heading.text for heading in page.iter("h2")]
    assert headings[:5] == ["Topics", "Tags", "By store", "By stars", "Over time"]
    negative = (analysis.sentiment.names == "negative").sum()
    assert f"negative ({negative})" in page.text_content()


@pytest.mark.parametrize("texts", [["A wonderful film"], ["", "?"], ["这部电影", "很好看"]])
def test_a_report_on_almost_nothing(texts):
    texts = pd.Series(texts)
    html = report_html(Analysis("a", texts, sentiment=classify_texts(texts, Sentiment.WORDS)))
    assert "Method" in html and "nan" not in lxml.html.fromstring(html).find("body").text_content()

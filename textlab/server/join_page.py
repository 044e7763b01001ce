"""The page for a visitor without the join code. It stands alone, as no other file is served."""

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from textlab.charts.markup import Html, tag
from textlab.i18n import _, best_language, language
from textlab.runtime.locations import ASSETS
from textlab.server.join_code import PARAMETER

_STYLE = Html((ASSETS / "web" / "join_page.css").read_text(encoding="utf-8"))
_LOGO = Html((ASSETS / "logo.svg").read_text(encoding="utf-8"))


def join_page(visit: HTTPConnection, wrong_code: bool = False) -> HTMLResponse:
    """Asks for the code, and then leads to the view that the visitor came for."""
    linked = visit.query_params.get("lang", "").replace("_", "-")
    preferred = [linked, *visit.headers.get("accept-language", "").split(",")]
    token = language.set(best_language(part.partition(";")[0].strip() for part in preferred))
    try:
        view = [item for item in visit.query_params.multi_items() if item[0] != PARAMETER]
        return HTMLResponse(_page(view, wrong_code), 403, {"Cache-Control": "no-store"})
    finally:
        language.reset(token)


def _page(view: list[tuple[str, str]], wrong_code: bool) -> str:
    head = tag(
        "head",
        Html('<meta charset="utf-8"><link rel="icon" href="data:,">'),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", _("Join the class"), " · textlab"),
        tag("style", _STYLE),
    )
    code_box = _input(
        name=PARAMETER,
        required="",
        autofocus="",
        autocomplete="off",
        autocapitalize="none",
        autocorrect="off",
        spellcheck="false",
    )
    problem = _("That code is wrong or out of date. Ask your teacher for the current one.")
    form = tag(
        "form",
        _LOGO,
        tag("h1", _("Join the class")),
        tag("label", _("Type the join code that your teacher shows."), code_box),
        tag("p", problem, role="alert") if wrong_code else None,
        [_input(type="hidden", name=name, value=value) for name, value in view],
        tag("button", _("Join")),
    )
    body = tag("body", tag("main", form))
    return "<!doctype html>" + tag("html", head, body, lang=language.get().replace("_", "-"))


def _input(**attributes: str) -> Html:
    return Html(tag("input", **attributes).removesuffix("</input>"))

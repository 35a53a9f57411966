"""Looking at the test wiki in a browser."""

import dataclasses
from contextlib import contextmanager

from factwatch.render import marks
from factwatch.render.wording import Wording
from factwatch_models.document import quote
from factwatch_models.records import Finding, Place, PlaceKind, Quote, Reason, Replacement, Source, Tier
from factwatch_models.wikitext.infoboxes import infoboxes
from factwatch_models.wikitext.values import reader

from .bot import HOME, IGNORE
from .infoboxes import STYLE, TEMPLATES
from .server import BOT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DARK = "vectornightmode=1&minervanightmode=1"
_NIGHT_MODES = (
    "$wgVectorNightMode = ['logged_in' => true]; $wgMinervaNightMode = ['base' => true, 'loggedin' => true];"
)
_NO_CACHE = "$wgCachePages = false;"  # two edits in one second would look alike to the browser
_LEGACY_PARSER = "$wgHooks['ArticleParserOptions'] = [];"
_SCRIPT_HAS_RUN = "window.isInstalled && !$.active"
# jQuery takes each step after a reply in a timer of its own.
_DRAIN = "async () => { for (let turn = 0; turn < 10; turn++) await new Promise(done => setTimeout(done)); }"


def install(wiki, script=None, *, parsoid=True):
    """Ann installs the script as the manual says, on a wiki with Wikipedia's infoboxes."""
    wiki.server.configure(_NO_CACHE + _NIGHT_MODES + ("" if parsoid else _LEGACY_PARSER))
    for name, wikitext in TEMPLATES.items():
        wiki.ann.edit(f"Template:{name}", wikitext)
    wiki.admin.edit("MediaWiki:Common.css", STYLE)
    wiki.person(BOT).edit(f"{HOME}.js", script or marks.script(f"{HOME}/marks", 1))
    done = "() => mw.loader.using( 'mediawiki.util' ).then( () => $( () => { window.isInstalled = true; } ) )"
    wiki.ann.edit("User:Ann/common.js", f"importScript( '{HOME}.js' ).addEventListener( 'load', {done} );")


@contextmanager
def logged_in(chromium, person, **device):
    """A tab that fails the test on a script's error or a dialog."""
    url, faults = person.api.removesuffix("api.php"), []
    with chromium.new_context(**device) as context:
        context.add_cookies(
            [{"name": one.name, "value": one.value, "url": url} for one in person.session.cookies]
        )
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on(
            "dialog", lambda dialog: (dialog.type == "beforeunload" or faults.append(dialog), dialog.accept())
        )
        yield tab
    assert not faults


def visit(tab, wiki, title):
    """Open a page and let the script finish. Returns the URLs that it asked for."""
    urls = []

    def note(request):
        urls.append(request.url)

    tab.on("request", note)
    tab.goto(f"{wiki.url}/index.php?title={title}")
    tab.wait_for_function(_SCRIPT_HAS_RUN)
    tab.evaluate(_DRAIN)
    tab.remove_listener("request", note)
    return urls


class Article:
    """An article on the wiki, and the findings that a test gives it."""

    def __init__(self, wiki, title, text):
        saved = wiki.ann.do("edit", title=title, text=text)
        self.source = Source(saved["pageid"], title, saved["newrevid"], 1_600_000_000)
        self.boxes, self.findings = infoboxes(text), []

    def find(self, field, *, expected="", box=0, patch=None, **details):
        """Its reason is the field's name."""
        value, source = self.boxes[box].fields[field], self.source
        reason = Reason(
            kind="test",
            tier=Tier.STALE,
            rule="",
            message="test",
            wording=f"{field}.",
            facts={},
            quotes={"expected": Quote(expected, "", source)} if expected else {},
            confidence=1,
            since=source.timestamp,
            sources=(source,),
            fix=tuple(
                Replacement(Place(PlaceKind.FIELD, box, name), self.boxes[box].fields.get(name, ""), new)
                for name, new in (patch or {}).items()
            ),
        )
        finding = Finding(
            code=f"{source.page_id}x{len(self.findings)}",
            page_id=source.page_id,
            page=source.title,
            place=Place(PlaceKind.FIELD, box, field),
            template=self.boxes[box].template,
            value=value,
            quote=quote(reader("en").read(value), source, language="en"),
            reasons=(dataclasses.replace(reason, **details),),
        )
        self.findings.append(finding)
        return finding


def publish_marks(wiki, *articles):
    """Saves their JSON page as the bot would, and returns its text."""
    checked = {one.source.page_id: marks.CheckedRevision(one.source.revision, one.boxes) for one in articles}
    content, _ = marks.data([found for one in articles for found in one.findings], checked, IGNORE, Wording())
    wiki.person(BOT).edit(marks.title(f"{HOME}/marks", 0), marks.dumps(content))
    return marks.dumps(content)

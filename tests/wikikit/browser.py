"""Looking at the test wiki in a browser."""

import dataclasses
from contextlib import contextmanager

from factwatch.render import marks
from factwatch.render.wording import Wording
from factwatch_models import document
from factwatch_models.profile import Profile
from factwatch_models.records import Finding, Place, PlaceKind, Quote, Reason, Replacement, Source, Tier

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
            [{"name": cookie.name, "value": cookie.value, "url": url} for cookie in person.session.cookies]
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
    for _ in "marks", "wikitext":  # the reply to one request may start the other
        tab.wait_for_function(_SCRIPT_HAS_RUN)
        tab.evaluate(_DRAIN)
    tab.remove_listener("request", note)
    return urls


class Article:
    """An article on the wiki, and the findings that a test gives it."""

    def __init__(self, wiki, title, text):
        saved = wiki.ann.do("edit", title=title, text=text)
        self.source = Source(saved["pageid"], title, saved["newrevid"], 1_600_000_000)
        self.document, self.findings = document.Article.of_text(title, text, Profile(), self.source), []

    def find(self, field, *, box=0, patch=None, **details):
        """Its reason is the field's name. `patch` has the new wikitext of fields."""
        holder = self.document.box(box)
        fix = tuple(
            Replacement(Place(PlaceKind.FIELD, box, name), holder.wikitexts.get(name, ""), new)
            for name, new in (patch or {}).items()
        )
        return self.find_part(holder.filled[field], fix=fix, **details)

    def find_part(self, part, *, expected="", **details):
        """A finding against any part of its `document`."""
        (place, value), source = part.excerpt, self.source
        reason = Reason(
            kind="test",
            tier=Tier.STALE,
            rule="",
            message="test",
            wording=f"{place.field or place.kind}.",
            facts={},
            quotes={"expected": Quote(expected, "", source)} if expected else {},
            confidence=1,
            since=source.timestamp,
            sources=(source,),
        )
        finding = Finding(
            code=f"{source.page_id}x{len(self.findings)}",
            page_id=source.page_id,
            page=source.title,
            place=place,
            template=self.document.box(place.box).template if place.field else "",
            value=value,
            quote=part.quote,
            reasons=(dataclasses.replace(reason, **details),),
        )
        self.findings.append(finding)
        return finding


def publish_marks(wiki, *articles):
    """Saves their JSON page as the bot would, and returns its text."""
    checked = {
        own.source.page_id: marks.CheckedRevision(own.source.revision, own.document) for own in articles
    }
    findings = [finding for article in articles for finding in article.findings]
    rests_on = {finding.code: [finding.excerpt, *finding.best.premises] for finding in findings}
    content, _ = marks.data(findings, checked, rests_on, IGNORE, Wording())
    wiki.person(BOT).edit(marks.title(f"{HOME}/marks", 0), marks.dumps(content))
    return marks.dumps(content)

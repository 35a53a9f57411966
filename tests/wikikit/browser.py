"""Looking at the test wiki in a browser."""

_ROWS = {
    "Country": "{{{country|}}}",
    "Founded": "{{{founded|}}}",
    "Mayor": "{{{mayor|}}}",
    "Area": "{{#if:{{{area_km2|}}}|{{{area_km2}}} km<sup>2</sup>}}",
    "Population": "{{formatnum:{{{population|}}}}}",
    "Year": "{{{year|{{{population_year|}}}}}}",
    "Density": "{{#if:{{{density|}}}|{{{density}}}/km<sup>2</sup>}}",
}
INFOBOX = (
    '<table class="infobox" style="float:right; width:20em; margin:0 0 1em 1em; padding:.3em; '
    'border:1px solid #a2a9b1; background:#f8f9fa; text-align:left">'
    '<tr><th colspan="2" style="text-align:center; font-size:125%">{{PAGENAME}}</th></tr>'
    + "".join(
        f"{{{{#if:{value}|<tr><th>{label}</th><td>{value}</td></tr>}}}}" for label, value in _ROWS.items()
    )
    + "</table>"
)
_SCRIPT_HAS_RUN = (
    "performance.getEntriesByType('resource').some(one => one.name.includes('factwatch.js'))"
    " && mw.loader.getState('mediawiki.util') == 'ready' && !$.active"
)


def log_in(context, person):
    url = person.api.removesuffix("api.php")
    context.add_cookies(
        [{"name": one.name, "value": one.value, "url": url} for one in person.session.cookies]
    )
    context.route("**/*.json*", lambda route: route.continue_())  # a route turns the cache off


def visit(tab, wiki, title):
    """Open a page and let its scripts finish. Returns the URLs that it asked for."""
    urls = []

    def note(request):
        urls.append(request.url)

    tab.on("request", note)
    tab.goto(f"{wiki.url}/index.php?title={title}", wait_until="networkidle")
    tab.wait_for_function(_SCRIPT_HAS_RUN)
    tab.remove_listener("request", note)
    return urls

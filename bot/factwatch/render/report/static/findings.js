"use strict";

{
  const { settings, el, link, webLink, quote, article, figure, date, percent, list } = factwatch;
  const files = new Map();
  const details = {};

  factwatch.details = (byCode) => Object.assign(details, byCode);

  function load(row) {
    const src = settings.details[Math.floor(row.index / settings.detailsPerFile)];
    if (!files.has(src)) {
      const script = (onload, onerror) => document.head.append(Object.assign(el("script"), { src, onload, onerror }));
      files.set(src, new Promise(script));
      files.get(src).catch(() => files.delete(src));
    }
    return files.get(src).then(() => details[row.code]);
  }

  const firstDay = (row) => Math.min(row.since, settings.today - 1, ...row.lanes.flatMap((lane) => lane.days));

  function track(row, lane) {
    const first = firstDay(row);
    const at = (className, day) => {
      const mark = el("span", className);
      mark.style.left = `${Math.min(100, (100 * (day - first)) / (settings.today - first))}%`;
      mark.title = date(day);
      return mark;
    };
    return el("span", "track", at("shade", row.since), ...lane.days.map((day) => at("dot", day)));
  }

  function values(row, { name, days }, events) {
    const items = events.map(({ revision, text }, index) => {
      const words = text === null ? settings.gap : text || "(a reference)";
      return el("li", days[index] >= row.since ? "late" : "", link(`Special:Diff/${revision}`, date(days[index])), quote(words));
    });
    return el("div", "", el("h2", "", quote(name)), el("ol", "", ...items.reverse()));
  }

  function timeline(row, events) {
    const ends = [firstDay(row), settings.today].map((day) => el("span", "", date(day)));
    const shading = `The shading runs from ${date(row.since)}, since when the value has looked ${row.tier === "due" ? "due for an update" : "stale"}.`;
    return [
      el("div", "", ...row.lanes.map((lane) => el("div", "lane", quote(lane.name), track(row, lane)))),
      el("div", "axis", el("div", "", ...ends)),
      el("small", "", `Each mark is a new value, of the last ${settings.maxEvents} that were read. ${shading}`),
      el("div", "values", ...row.lanes.map((lane, index) => values(row, lane, events[index]))),
    ];
  }

  function panel(row, { events, reasons, advice, links, template, edit }) {
    const evidence = links.map(({ label, revision, url }) => (url ? webLink(url, label) : link(`Special:Diff/${revision}`, label)));
    const editing = edit ? webLink(edit, "Edit the section") : link(`Special:EditPage/${row.page}`, "Edit the article");
    const actions = [editing, link(`Special:PageHistory/${row.page}`, "History")];
    return [
      advice && el("p", "", quote(advice)),
      ...reasons.map((reason) => el("p", "", "Also: ", quote(reason))),
      ...(row.lanes.length ? timeline(row, events) : []),
      evidence.length ? el("div", "actions", el("span", "", "Evidence:"), ...evidence) : "",
      el("div", "actions", ...(settings.articlePath ? actions : []), el("small", "", quote(template))),
    ];
  }

  function expand(row) {
    const box = el("div", "panel", "Loading…");
    load(row).then(
      (loaded) => box.replaceChildren(...panel(row, loaded)),
      () => (box.textContent = "The timeline did not load. The report may have been updated: reload the page."),
    );
    return el("tr", "details", Object.assign(el("td", "", box), { colSpan: document.querySelector("#list tr").cells.length }));
  }

  function opener(row) {
    const lanes = row.lanes.map((lane) => el("span", "lane", track(row, lane)));
    const button = el("button", "open", ...lanes, el("span", "word", "Details"));
    return Object.assign(button, { type: "button", ariaLabel: `Details and timeline of ${row.field} in ${row.page}` });
  }

  const host = (url) => url.split("/")[2] ?? "";

  function proposal(row) {
    const source = row.source ? el("small", "", "from ", webLink(row.source, host(row.source))) : el("small", "", "from this wiki");
    return row.expected ? [el("span", "proposed", "→ ", el("ins", "", quote(row.expected))), source] : [];
  }

  const place = (row) => (row.fragment ? link(row.page, quote(row.field), row.fragment) : quote(row.field));

  const projects = (row) => row.groups.map((number) => settings.groups[number]);

  list({
    text: (row) => [
      ...[row.page, row.field, row.value, row.expected, host(row.source), row.tier, row.kind, row.reason],
      ...[row.held && `held back ${row.held}`, search.spellings(row.since), ...projects(row)],
    ],
    filters: {
      project: (row, name) => projects(row).includes(name),
      tier: (row, tier) => row.tier === tier,
      kind: (row, kind) => row.kind === kind,
      state: (row, state) => state === (row.held ? "held back" : "fit to publish"),
    },
    draw: (row) =>
      el(
        "tr",
        "",
        article(row.page, el("small", "", quote(projects(row).join(", ")))),
        el("td", "", el("small", "", place(row)), el("strong", "", quote(row.value)), ...proposal(row)),
        el("td", "", el("span", `tag ${row.tier}`, row.tier), el("span", "tag", row.kind), row.reason, row.held && el("small", "held", `Held back: ${row.held}.`)),
        figure("Confidence", percent(row.confidence)),
        figure("Since", date(row.since)),
        el("td", "timeline", opener(row)),
      ),
    expand,
  });
}

"use strict";

{
  const { settings, el, link, quote, article, figure, date, percent, list } = factwatch;
  const files = new Map();
  const details = new Map();

  factwatch.details = ([start, rows]) => rows.forEach((row, offset) => details.set(start + offset, row));

  function load(index) {
    const src = settings.details[Math.floor(index / settings.detailsPerFile)];
    if (!files.has(src)) {
      const script = (onload, onerror) => document.head.append(Object.assign(el("script"), { src, onload, onerror }));
      files.set(src, new Promise(script));
      files.get(src).catch(() => files.delete(src));
    }
    return files.get(src).then(() => details.get(index));
  }

  const firstDay = (row) => Math.min(row.since, settings.today - 1, ...row.lanes.flatMap(([, ...days]) => days));

  function track(row, days) {
    const first = firstDay(row);
    const at = (className, day) => {
      const mark = el("span", className);
      mark.style.left = `${Math.min(100, (100 * (day - first)) / (settings.today - first))}%`;
      mark.title = date(day);
      return mark;
    };
    return el("span", "track", at("stale", row.since), ...days.map((day) => at("dot", day)));
  }

  function values(row, [name, ...days], events) {
    const items = events.map(([revision, text], index) => {
      const when = date(days[index]);
      const edit = revision ? link(`Special:Diff/${revision}`, when) : el("span", "", when);
      return el("li", days[index] >= row.since ? "late" : "", edit, quote(text));
    });
    const history = items.length ? el("ol", "", ...items.reverse()) : el("small", "", "No history is kept of it.");
    return el("div", "", el("h2", "", quote(name)), history);
  }

  function panel(row, [events, reasons, diffs, template]) {
    const lanes = row.lanes.map(([name, ...days]) => el("div", "lane", quote(name), track(row, days)));
    const ends = [firstDay(row), settings.today].map((day) => el("span", "", date(day)));
    const actions = [
      link(`Special:EditPage/${row.page}`, "Edit the article"),
      link(`Special:PageHistory/${row.page}`, "History"),
      ...diffs.map((revision, index) => link(`Special:Diff/${revision}`, `Evidence ${index + 1}`)),
    ];
    return [
      el("div", "", ...lanes),
      el("div", "axis", el("div", "", ...ends)),
      el("small", "", `Each mark is a change; a line shows its last ${settings.maxEvents}. The shading starts on ${date(row.since)}.`),
      el("div", "values", ...row.lanes.map((lane, index) => values(row, lane, events[index]))),
      ...reasons.map((reason) => el("p", "", "Also: ", quote(reason))),
      el("div", "actions", ...(settings.articlePath ? actions : []), el("small", "", quote(template))),
    ];
  }

  async function toggle(row, button) {
    const line = button.closest("tr");
    const opening = button.ariaExpanded === "false";
    button.ariaExpanded = String(opening);
    if (!opening) return line.nextElementSibling.remove();
    const box = el("div", "panel", "Loading…");
    line.after(el("tr", "details", Object.assign(el("td", "", box), { colSpan: line.cells.length })));
    try {
      box.replaceChildren(...panel(row, await load(row.index)));
    } catch {
      box.textContent = "The timeline did not load. The report may have been updated: reload the page.";
    }
  }

  function opener(row) {
    const lanes = row.lanes.map(([, ...days]) => el("span", "lane", track(row, days)));
    const button = el("button", "open", ...lanes, el("span", "word", "Details"));
    Object.assign(button, { type: "button", ariaExpanded: "false", ariaLabel: `Details and timeline of ${row.field} in ${row.page}` });
    button.addEventListener("click", () => toggle(row, button));
    return button;
  }

  const projects = (row) => row.groups.map((number) => settings.groups[number]);

  list({
    parse: ([groups, page, field, value, expected, kind, why, confidence, since, held, lanes], index) =>
      ({ index, groups, page, field, value, expected, kind, why, confidence, since, held, lanes }),
    text: (row) => [row.page, row.field, row.value, row.expected, row.kind, row.why, ...projects(row)],
    filters: {
      project: (row, name) => projects(row).includes(name),
      kind: (row, kind) => row.kind === kind,
      state: (row, state) => Boolean(row.held) === (state === "held back"),
    },
    draw: (row) =>
      el(
        "tr",
        "",
        article(row.page, el("small", "", quote(projects(row).join(", ")))),
        el("td", "", el("small", "", quote(row.field)), el("strong", "", quote(row.value)), row.expected && el("small", "", "expected ", quote(row.expected))),
        el("td", "", el("span", "tag", row.kind), row.why, row.held && el("small", "held", `Held back: ${row.held}.`)),
        figure("Confidence", percent(row.confidence)),
        figure("Since", date(row.since)),
        el("td", "timeline", opener(row)),
      ),
  });
}

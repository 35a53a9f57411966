"use strict";

{
  const { settings, el, link, quote, article, figure, date, percent, list } = factwatch;

  list({
    parse: ([page, kind, wrong, right, before, after, day, revision, score, confidence, notes]) =>
      ({ page, kind, wrong, right, before, after, day, revision, score, confidence, notes }),
    text: (row) => [row.page, row.before + row.wrong + row.after, row.right, ...row.notes],
    filters: { kind: (row, kind) => row.kind === kind },
    draw(row) {
      const swap = [el("del", "", quote(row.wrong)), " ", el("ins", "", quote(row.right))];
      const tags = [el("span", "tag", row.kind), ...row.notes.map((note) => el("span", "tag warn", note))];
      return el(
        "tr",
        "",
        article(row.page),
        el("td", "", el("bdi", "", row.before, ...swap, row.after), el("small", "", ...tags, `confidence ${percent(row.confidence)}`)),
        figure("Score", row.score.toFixed(2)),
        figure("Date", date(row.day)),
        figure("Edit", link(`Special:Diff/${row.revision}`, settings.articlePath ? "diff" : String(row.revision))),
      );
    },
  });
}

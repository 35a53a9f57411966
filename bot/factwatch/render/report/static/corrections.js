"use strict";

{
  const { settings, el, link, quote, article, figure, date, percent, list } = factwatch;
  const sentence = ({ before, after }, words) => before + words + after;

  list({
    text: (row) => [row.page, sentence(row, row.wrong), sentence(row.rewritten ?? row, row.right), row.kind, search.spellings(row.day), ...row.notes],
    filters: { kind: (row, kind) => row.kind === kind },
    draw(row) {
      const [wrong, right] = [el("del", "", quote(row.wrong)), el("ins", "", quote(row.right))];
      // Where the edit changed more of the sentence, one line for both would be a sentence that nobody wrote.
      const sentences = row.rewritten
        ? [el("bdi", "", row.before, wrong, row.after), el("br"), "→ ", el("bdi", "", row.rewritten.before, right, row.rewritten.after)]
        : [el("bdi", "", row.before, wrong, " ", right, row.after)];
      const tags = [el("span", "tag", row.kind), ...row.notes.map((note) => el("span", "tag warn", note))];
      return el(
        "tr",
        "",
        article(row.page),
        el("td", "", ...sentences, el("small", "", ...tags, `confidence ${percent(row.confidence)}`)),
        figure("Score", row.score.toFixed(2)),
        figure("Date", date(row.day)),
        figure("Edit", link(`Special:Diff/${row.revision}`, settings.articlePath ? "diff" : String(row.revision))),
      );
    },
  });
}

// Search that forgives what a reader cannot see or easily type: case, accents, curly quotes, digit groups.
"use strict";

const search = (() => {
  const fold = (text) =>
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[‘’‚ʼʻ′`]/g, "'")
      .replace(/[“”„«»]/g, '"')
      .replace(/[‐-―−]/g, "-")
      .replace(/[_ ]+/g, " ")
      .toLowerCase();
  const ungroup = (text) => text.replace(/(\d)[,.' ](?=\d{3}(?!\d)|\d\d,\d{3})/g, "$1");

  function index(texts) {
    const folded = fold(texts.join("\n"));
    const ungrouped = ungroup(folded);
    return folded === ungrouped ? folded : `${folded}\n${ungrouped}`;
  }

  // A test of an indexed text for each word or "quoted phrase".
  const tests = (query) =>
    [...fold(query).matchAll(/"([^"]*)"?|[^\s"]+/g)].map(([word, phrase]) => {
      const typed = (phrase ?? word).trim();
      const ungrouped = ungroup(typed);
      return (text) => text.includes(typed) || (ungrouped !== typed && text.includes(ungrouped));
    });

  const formats = ["en-GB", "en-US"].map((locale) => new Intl.DateTimeFormat(locale, { dateStyle: "long", timeZone: "UTC" }));
  const days = new Map();

  // The ways to write a day.
  function spellings(day) {
    if (!days.has(day)) {
      const date = new Date(day * 864e5);
      days.set(day, [date.toISOString().slice(0, 10), ...formats.map((format) => format.format(date))].join("\n"));
    }
    return days.get(day);
  }

  return { fold, index, tests, spellings };
})();

// A list that is searched, filtered and sorted in memory, and drawn one page at a time.
// Text from the wiki only ever becomes text nodes.
"use strict";

const factwatch = (() => {
  const byId = (id) => document.getElementById(id);
  const settings = JSON.parse(byId("settings").textContent);
  const number = (value) => value.toLocaleString("en");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (columns, values) => Object.fromEntries(columns.map((name, index) => [name, values[index]]));

  function el(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  const webLink = (href, label) => (/^https?:\/\//.test(href) ? Object.assign(el("a", "", label), { href }) : el("span", "", label));

  function link(title, label, fragment = "") {
    const path = encodeURIComponent(title.replaceAll(" ", "_")).replace(/^Special%3A(\w+)%2F/, "Special:$1/");
    return webLink(settings.articlePath + path + fragment, label);
  }

  function figure(label, ...children) {
    const cell = el("td", "figure", ...children);
    cell.dataset.label = label;
    return cell;
  }

  // Isolated, so that right-to-left text cannot reorder its neighbours.
  const quote = (text) => el("bdi", "", text);

  function article(title, ...more) {
    const cell = el("th", "", link(title, quote(title)), ...more);
    cell.scope = "row";
    return cell;
  }

  // `text` is what a search reads, `filters` has a test for each menu, and `draw` gives a row's <tr>.
  // `expand` gives the <tr> that shows below an open row; such rows have a `code`.
  function list({ text, filters, draw, expand }) {
    const form = byId("controls");
    const rows = [];
    const orders = new Map();
    let matches = rows;
    let page = 1;
    let opened = new Set();
    let sought = null; // the open row that the address names, until it has been shown

    function sorted(order) {
      if (!order) return rows;
      if (!orders.has(order)) {
        const [sign, key] = order[0] === "-" ? [-1, order.slice(1)] : [1, order];
        const compare = typeof rows[0][key] === "string" ? collator.compare : (a, b) => a - b;
        orders.set(order, [...rows].sort((a, b) => sign * compare(a[key], b[key])));
      }
      return orders.get(order);
    }

    const searchable = (row) => (row.searchable ??= search.index(text(row)));

    function filter() {
      const { q, sort, ...chosen } = Object.fromEntries(new FormData(form));
      const tests = Object.entries(chosen).flatMap(([name, value]) => (value ? [(row) => filters[name](row, value)] : []));
      for (const finds of search.tests(q)) tests.push((row) => finds(searchable(row)));
      matches = sorted(sort).filter((row) => tests.every((test) => test(row)));
      for (const button of all("[data-sort]")) {
        const direction = { [button.dataset.sort]: "ascending", [`-${button.dataset.sort}`]: "descending" }[sort];
        button.parentElement.ariaSort = direction ?? null;
      }
      for (const chip of all("[data-filter]")) {
        chip.ariaPressed = String(chosen[chip.dataset.filter] === chip.value);
      }
    }

    function drawn(row) {
      const line = draw(row);
      const opener = line.querySelector(".open");
      if (!opener) return [line];
      opener.ariaExpanded = String(opened.has(row.code));
      opener.addEventListener("click", () => {
        if (opened.delete(row.code)) line.nextElementSibling.remove();
        else {
          opened.add(row.code);
          line.after(expand(row));
        }
        opener.ariaExpanded = String(opened.has(row.code));
        remember();
      });
      return opened.has(row.code) ? [line, expand(row)] : [line];
    }

    // What the address asks for and this report lacks.
    function lacking(loaded) {
      const names = all("option.unknown:checked").map((option) => `no ${option.parentElement.labels[0].textContent.toLowerCase()} named “${option.value}”`);
      if (sought && loaded && !rows.some((row) => row.code === sought)) names.push("no row for the finding that this link opened; it may have been fixed");
      return names.map((name) => `This report has ${name}.`).join(" ");
    }

    function show() {
      const loaded = rows.length === settings.total;
      const place = sought ? matches.findIndex((row) => row.code === sought) : -1;
      if (place >= 0) page = Math.floor(place / settings.pageRows) + 1; // a later report may rank it elsewhere
      const pages = Math.max(1, Math.ceil(matches.length / settings.pageRows));
      if (loaded) page = Math.min(page, pages);
      const start = (page - 1) * settings.pageRows;
      const shown = matches.slice(start, start + settings.pageRows);
      const body = byId("list").tBodies[0];
      // Rows that stay are left alone, so that they keep the focus while the rest arrives.
      if (shown.length !== body.shown?.length || shown.some((row, index) => row !== body.shown[index])) {
        body.replaceChildren(...shown.flatMap(drawn));
        body.shown = shown;
      }
      const range = shown.length ? `${number(start + 1)}–${number(start + shown.length)} of ` : "";
      const filtered = matches.length < rows.length ? ` that match, of ${number(rows.length)}` : "";
      byId("status").textContent = loaded ? range + number(matches.length) + filtered : `Loading ${number(settings.total)} rows…`;
      byId("list").hidden = !shown.length;
      byId("nothing").hidden = shown.length > 0 || !loaded;
      byId("lacking").textContent = lacking(loaded);
      for (const pager of all(".pager")) pager.hidden = pages < 2;
      Object.assign(byId("page"), { value: page, max: pages });
      byId("pages").textContent = `of ${number(pages)}`;
      // Not `disabled`, which would drop the focus.
      for (const button of all("[data-turn]")) button.ariaDisabled = String(page === (button.dataset.turn < 0 ? 1 : pages));
      if (place >= 0) {
        sought = null;
        all("#list .open")[place - start].closest("tr").scrollIntoView();
      }
    }

    // The view lives in the address, so that it can be linked to and survives Back.
    function remember() {
      const state = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
      if (page > 1) state.set("page", page);
      for (const row of byId("list").tBodies[0].shown ?? []) if (opened.has(row.code)) state.append("open", row.code);
      history.replaceState(null, "", `#${state}`);
    }

    // A name that the menu lacks is added to it, and so matches nothing.
    function choose(menu, name) {
      const options = [...menu.options];
      const option = options.find((choice) => choice.value === name) ?? options.find((choice) => search.fold(choice.value) === search.fold(name).trim());
      if (!option && menu.name in filters) menu.add(Object.assign(new Option(`${name} (0)`, name), { className: "unknown" }));
      menu.value = option?.value ?? (menu.name in filters ? name : "");
    }

    function recall() {
      const state = new URLSearchParams(location.hash.slice(1));
      byId("q").value = state.get("q") ?? "";
      for (const menu of form.querySelectorAll("select")) choose(menu, state.get(menu.name) ?? "");
      opened = new Set(state.getAll("open"));
      sought = state.get("open");
      byId("list").tBodies[0].shown = undefined;
      page = Math.max(1, parseInt(state.get("page"), 10) || 1);
    }

    function update() {
      filter();
      show();
    }

    function changed() {
      page = 1;
      sought = null;
      update();
      remember();
    }

    // The focus goes to the pager above the list: the next page is one key away, and so is the first row.
    function turn(to, step = 1) {
      page = Math.max(1, Math.trunc(to) || 1);
      sought = null;
      show();
      remember();
      all(`[data-turn="${step}"]`)[0].focus({ preventScroll: true });
      byId("status").scrollIntoView({ block: "nearest" });
    }

    // In slices, so that the first search finds the work done and no key press has to wait.
    function prepareSearch(start) {
      rows.slice(start, start + 2000).forEach(searchable);
      if (start < rows.length) setTimeout(prepareSearch, 0, start + 2000);
    }

    form.addEventListener("input", changed);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("reset", () => {
      byId("q").focus();
      setTimeout(changed); // the event comes before the values are cleared
    });
    for (const button of all("[data-turn]")) {
      const step = Number(button.dataset.turn);
      button.addEventListener("click", () => turn(page + step, step));
    }
    byId("page").addEventListener("change", () => turn(byId("page").valueAsNumber));
    document.addEventListener("click", ({ target }) => {
      const { dataset = {}, value } = target.closest("button") ?? {};
      if (dataset.sort) {
        const [usual, reversed] = [...byId("sort").options].map((option) => option.value).filter((order) => order.replace("-", "") === dataset.sort);
        byId("sort").value = byId("sort").value === usual ? reversed : usual;
      } else if (dataset.filter) {
        byId(dataset.filter).value = byId(dataset.filter).value === value ? "" : value;
      } else return;
      changed();
    });
    addEventListener("hashchange", () => {
      if (byId(location.hash.slice(1))) return remember(); // a link within the page
      recall();
      update();
    });
    addEventListener("load", () => {
      if (rows.length < settings.total) byId("status").textContent = "Some rows did not load. Reload the page.";
    });
    recall();

    factwatch.rows = ({ columns, values }) => {
      for (const cells of values) rows.push(Object.assign(named(columns, cells), { index: rows.length }));
      orders.clear();
      update();
      setTimeout(prepareSearch, 0, 0);
    };
  }

  const date = (day) => new Date(day * 864e5).toISOString().slice(0, 10);
  const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;
  return { settings, el, link, webLink, quote, article, figure, date, percent, list };
})();

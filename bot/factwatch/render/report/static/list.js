// A list that is searched, filtered and sorted in memory, and drawn one page at a time.
// Text from the wiki only ever becomes text nodes.
"use strict";

const factwatch = (() => {
  const byId = (id) => document.getElementById(id);
  const settings = JSON.parse(byId("settings").textContent);
  const number = (value) => value.toLocaleString("en");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  function el(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  function link(title, label) {
    if (!settings.articlePath) return el("span", "", label);
    const anchor = el("a", "", label);
    const path = encodeURIComponent(title.replaceAll(" ", "_"));
    anchor.href = settings.articlePath + path.replace(/^Special%3A(\w+)%2F/, "Special:$1/");
    return anchor;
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

  // `parse` names a row's values, `text` is what a search reads, `filters` has a test for each menu.
  function list({ parse, text, filters, draw }) {
    const form = byId("controls");
    const rows = [];
    const orders = new Map();
    let matches = rows;
    let page = 1;

    function sorted(order) {
      if (!order) return rows;
      if (!orders.has(order)) {
        const [sign, key] = order[0] === "-" ? [-1, order.slice(1)] : [1, order];
        const compare = typeof rows[0][key] === "string" ? collator.compare : (a, b) => a - b;
        orders.set(order, [...rows].sort((a, b) => sign * compare(a[key], b[key])));
      }
      return orders.get(order);
    }

    const searchable = (row) => (row.searchable ??= fold(text(row).join("\n")));

    function filter() {
      const { q, sort, ...chosen } = Object.fromEntries(new FormData(form));
      const tests = Object.entries(chosen).flatMap(([name, value]) => (value ? [(row) => filters[name](row, value)] : []));
      for (const word of fold(q).split(/\s+/).filter(Boolean)) tests.push((row) => searchable(row).includes(word));
      matches = sorted(sort).filter((row) => tests.every((test) => test(row)));
      for (const button of document.querySelectorAll("[data-sort]")) {
        const direction = { [button.dataset.sort]: "ascending", [`-${button.dataset.sort}`]: "descending" }[sort];
        button.parentElement.ariaSort = direction ?? null;
      }
      for (const chip of document.querySelectorAll("[data-filter]")) {
        chip.ariaPressed = String(chosen[chip.dataset.filter] === chip.value);
      }
    }

    function show() {
      const loaded = rows.length === settings.total;
      const pages = Math.max(1, Math.ceil(matches.length / settings.pageRows));
      if (loaded) page = Math.min(page, pages);
      const start = (page - 1) * settings.pageRows;
      const shown = matches.slice(start, start + settings.pageRows);
      const body = byId("list").tBodies[0];
      // Rows that stay are left alone, so that they keep the focus while the rest arrives.
      if (shown.length !== body.shown?.length || shown.some((row, index) => row !== body.shown[index])) {
        body.replaceChildren(...shown.map(draw));
        body.shown = shown;
      }
      const range = shown.length ? `${number(start + 1)}–${number(start + shown.length)} of ` : "";
      const filtered = matches.length < rows.length ? ` that match, of ${number(rows.length)}` : "";
      byId("status").textContent = loaded ? range + number(matches.length) + filtered : `Loading ${number(settings.total)} rows…`;
      byId("list").hidden = !shown.length;
      byId("nothing").hidden = shown.length > 0 || !loaded;
      byId("pager").hidden = pages < 2;
      Object.assign(byId("page"), { value: page, max: pages });
      byId("pages").textContent = `of ${number(pages)}`;
      byId("previous").disabled = page === 1;
      byId("next").disabled = page === pages;
    }

    // The view lives in the address, so that it can be linked to and survives Back.
    function remember() {
      const state = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
      if (page > 1) state.set("page", page);
      history.replaceState(null, "", `#${state}`);
    }

    function recall() {
      const state = new URLSearchParams(location.hash.slice(1));
      for (const control of form.querySelectorAll("[name]")) {
        control.value = state.get(control.name) ?? "";
        if (control.selectedIndex < 0) control.value = "";
      }
      page = Math.max(1, parseInt(state.get("page"), 10) || 1);
    }

    function update() {
      filter();
      show();
    }

    function changed() {
      page = 1;
      update();
      remember();
    }

    function turn(to) {
      page = Math.max(1, Math.trunc(to) || 1);
      show();
      remember();
      byId("status").focus();
      byId("status").scrollIntoView();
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
    byId("previous").addEventListener("click", () => turn(page - 1));
    byId("next").addEventListener("click", () => turn(page + 1));
    byId("page").addEventListener("change", () => turn(byId("page").valueAsNumber));
    document.addEventListener("click", ({ target }) => {
      const { dataset = {}, value } = target.closest("button") ?? {};
      if (dataset.sort) {
        const [usual, reversed] = [...byId("sort").options].map((one) => one.value).filter((one) => one.replace("-", "") === dataset.sort);
        byId("sort").value = byId("sort").value === usual ? reversed : usual;
      } else if (dataset.filter) {
        byId(dataset.filter).value = byId(dataset.filter).value === value ? "" : value;
      } else return;
      changed();
    });
    addEventListener("hashchange", () => {
      if (location.hash === "#main") return remember();
      recall();
      update();
    });
    addEventListener("load", () => {
      if (rows.length < settings.total) byId("status").textContent = "Some rows did not load. Reload the page.";
    });
    recall();

    factwatch.rows = (values) => {
      for (const one of values) rows.push(parse(one, rows.length));
      orders.clear();
      update();
      setTimeout(prepareSearch, 0, 0);
    };
  }

  const date = (day) => new Date(day * 864e5).toISOString().slice(0, 10);
  const percent = (share) => `${Math.floor(share * 100 + 1e-6)}%`;
  return { settings, el, link, quote, article, figure, date, percent, list };
})();

// A table that sorts, filters and shows one page of rows at a time.

const PAGE_ROWS = 100;
const COLLATOR = new Intl.Collator("en", {numeric: true});

function compareCells(a, b) {
  return isNumber(a) && isNumber(b) ? a - b : COLLATOR.compare(a, b);
}

// A column is {name, value(row), show(row)}; without `show`, the value is shown.
function sortableTable(columnList, rows) {
  const state = {column: null, direction: 1, filter: "", first: 0, rows};
  const body = html("tbody", {});
  const pager = div("controls pager");
  const numeric = columnList.map((column) => rows.some((row) => isNumber(column.value(row))));
  const cell = (row) => (column, index) => {
    const value = column.value(row);
    return html("td", {class: numeric[index] ? "number" : ""}, column.show?.(row) ?? (isNumber(value) ? amount(value) : value));
  };
  function draw(first) {
    const page = state.rows.slice(first, first + PAGE_ROWS);
    refill(body, page.map((row) => html("tr", {}, columnList.map(cell(row)))));
    refill(pager, state.rows.length > PAGE_ROWS && [
      `${amount(first + 1)} to ${amount(first + page.length)} of ${amount(state.rows.length)}`,
      first > 0 && html("button", {onclick: () => draw(first - PAGE_ROWS)}, "Previous"),
      first + PAGE_ROWS < state.rows.length && html("button", {onclick: () => draw(first + PAGE_ROWS)}, "Next"),
    ]);
  }
  function arrange() {
    const words = state.filter.toLowerCase().split(" ").filter(Boolean);
    state.rows = rows.filter((row) =>
      words.every((word) => columnList.some((column) => String(column.value(row) ?? "").toLowerCase().includes(word))));
    const value = state.column?.value;
    const empty = (row) => Number((value(row) ?? null) === null);
    if (value) state.rows.sort((a, b) => empty(a) - empty(b) || state.direction * compareCells(value(a), value(b)));
    draw(0);
  }
  const heads = columnList.map((column, index) => {
    const sort = () => {
      state.direction = state.column === column ? -state.direction : 1;
      state.column = column;
      for (const head of heads) head.removeAttribute("aria-sort");
      heads[index].setAttribute("aria-sort", state.direction > 0 ? "ascending" : "descending");
      arrange();
    };
    const onkeydown = (event) => {
      if (event.key === "Enter") sort();
    };
    return html("th", {class: numeric[index] ? "sorts number" : "sorts", tabindex: 0, onclick: sort, onkeydown}, column.name);
  });
  const oninput = (event) => {
    state.filter = event.target.value;
    arrange();
  };
  draw(0);
  return [
    rows.length > 20 && div("controls", html("input", {type: "search", placeholder: "Filter rows", oninput})),
    div("wide", html("table", {}, html("thead", {}, html("tr", {}, heads)), body)),
    pager,
  ];
}

const ROW_HEIGHT = 22;

// Only the rows in sight exist, so the length of a list does not matter. `heat` gives 0 to 1 for the strip beside it.
function longList(classes, head, count, makeRow, heat) {
  const rows = html("div", {class: "rows", style: `height:${count * ROW_HEIGHT}px`});
  const scroller = html("div", {class: `scroller ${classes}`, tabindex: 0, onscroll: draw}, div("row head", head), rows);
  function draw() {
    const first = Math.max(Math.floor(scroller.scrollTop / ROW_HEIGHT) - 10, 0);
    refill(rows, Array.from({length: Math.min(50, count - first)}, (_, i) =>
      fill(makeRow(first + i), {style: `top:${(first + i) * ROW_HEIGHT}px`}, [])));
  }
  function scrollTo(index) {
    scroller.scrollTop = (index - 8) * ROW_HEIGHT;
    draw();
  }
  draw();
  return {node: div("scroll-frame", scroller, heat && minimap(count, heat, scrollTo)), draw, scrollTo};
}

function minimap(count, heat, scrollTo) {
  const bins = new Float32Array(Math.min(count, 190));
  for (let i = 0; i < count; ++i) {
    const bin = Math.floor(i * bins.length / count);
    bins[bin] = Math.max(bins[bin], heat(i));
  }
  const onclick = (event) => scrollTo(Math.floor(count * event.offsetY / event.currentTarget.clientHeight));
  const stops = Array.from(bins, (value, i) =>
    `rgba(var(--heat),${value}) ${100 * i / bins.length}% ${100 * (i + 1) / bins.length}%`);
  return html("div", {class: "minimap", onclick, style: `background:linear-gradient(${stops.join()})`});
}

// The listing with its stalls, two listings side by side, and Cypress's slots.

const STALLS_OF = ["the whole launch", "one work-group alone"];

// Cypress spells a literal "(0x00000400, 1.435e-42f).x", which leaves little room for the rest of a bundle.
const withShortLiterals = (text) => text.replace(/\((0x[0-9A-F]{8}), ([^()]*)\)\.[xyzw]/g, (_, bits, float) =>
  Math.abs(bits | 0) < 0x800000 ? bits | 0 : float.length > 10 ? bits : float);

// Gives the kernel's rows names, and each its stalls, in cycles of one wave.
function readRows(kernel, alone = false) {
  const rows = kernel.rows.map(([line, text, vgprs, sgprs, runs]) => ({line, text, vgprs, sgprs, runs, depth: 0, stalls: [], lost: 0}));
  for (const [first, end] of kernel.loops) for (let i = first; i < end; ++i) ++rows[i].depth;
  const waves = alone ? Math.ceil(kernel.report.workgroup_size / kernel.report.wave_size) : kernel.report.run?.waves;
  for (const [at, cause, producer, cycles] of (alone ? kernel.stalls_alone : kernel.stalls) ?? []) {
    rows[at].stalls.push({cause: kernel.causes[cause], producer, cycles: cycles / waves});
    rows[at].lost += cycles / waves;
  }
  return rows;
}

const mnemonic = (row) => row.text.split(" ", 1)[0];
const heatOf = (row, most) => row.lost > 0 ? 0.02 + 0.78 * Math.sqrt(row.lost / most) : 0;
const heatCell = (row, most) =>
  html("span", {class: "number", style: `background:rgba(var(--heat),${heatOf(row, most)})`}, row.lost >= 0.05 && amount(Number(row.lost.toFixed(1))));
const textCell = (row, classes = "") =>
  html("span", {class: classes, tip: row.text}, span("soft", "\u2502 ".repeat(Math.min(row.depth, 6))), span("op", mnemonic(row)), withShortLiterals(row.text.slice(mnemonic(row).length)));
const headCells = (...names) => names.filter(Boolean).map((name) => span(name.startsWith(">") ? "number" : "", name.replace(">", "")));

function liveCell(count, most) {
  const edge = 100 * count / Math.max(most, 1);
  return html("span", {class: "number", style: `background:linear-gradient(90deg,rgba(59,116,217,.22) ${edge}%,transparent ${edge}%)`}, count);
}

class Listing {
  constructor(kernel) {
    this.kernel = kernel;
    const {run, arch} = kernel.report;
    this.timed = Boolean(kernel.stalls);
    this.split = arch !== "cypress";
    this.detail = div("detail");
    this.read(false);
    this.mostLive = largest(this.rows.map((row) => row.vgprs));
    const head = headCells(">line", "instruction", this.split ? ">live VGPRs" : ">live GPRs", this.split ? ">SGPRs" : " ",
      run && ">runs", this.timed && ">stall", this.timed && "main cause, and producer");
    this.frame = div("");
    this.build = () => {
      this.list = longList(`listing ${this.timed ? "timed" : run ? "ran" : ""}`, head, this.rows.length, (i) => this.row(i),
        this.timed && ((i) => heatOf(this.rows[i], this.mostLost)));
      refill(this.frame, this.list.node);
    };
    this.build();
    const hint = this.timed ? "Runs and stall cycles are those of an average wave. Click a row for all its causes." : "Bars in the margin mark loops.";
    this.node = card("Listing", hint, this.controls(), this.frame, this.detail);
  }

  read(alone) {
    this.rows = readRows(this.kernel, alone);
    this.mostLost = largest(this.rows.map((row) => row.lost));
  }

  controls() {
    const onkeydown = (event) => {
      if (event.key === "Enter") event.target.classList.toggle("bad", !this.find(event.target.value));
    };
    const peak = (value) => this.choose(this.rows.findIndex(value));
    return div("controls",
      html("input", {type: "search", placeholder: "Text or line, then Enter", onkeydown}),
      html("button", {onclick: () => peak((row) => row.vgprs === this.mostLive)}, "Register peak"),
      this.timed && html("button", {onclick: () => peak((row) => row.lost === this.mostLost)}, "Largest stall"),
      this.timed && chooser("Stalls of", STALLS_OF, 0, (choice) => {
        this.read(choice === 1);
        this.build();
        this.choose(this.chosen ?? 0);
      }));
  }

  find(text) {
    const matches = /^\d+$/.test(text) ? (row) => row.line === Number(text) : (row) => row.text.toLowerCase().includes(text.toLowerCase());
    const next = this.rows.findIndex((row, i) => i > (this.chosen ?? -1) && matches(row));
    const index = next >= 0 ? next : this.rows.findIndex(matches);
    if (index >= 0) this.choose(index);
    return index >= 0;
  }

  link(index) {
    const onclick = (event) => {
      event.stopPropagation();
      this.choose(index);
      this.frame.scrollIntoView({block: "nearest"});
    };
    return html("a", {onclick, tip: this.rows[index].text}, `line ${this.rows[index].line}`);
  }

  row(index) {
    const row = this.rows[index];
    const [main] = row.lost >= 0.05 ? row.stalls : [];
    const produces = this.rows[this.chosen]?.stalls.some((stall) => stall.producer === index);
    const {run} = this.kernel.report;
    return html("div", {class: `row ${index === this.chosen ? "chosen" : produces ? "producer" : ""}`, onclick: () => this.mark(index)},
      span("line", row.line), textCell(row), liveCell(row.vgprs, this.mostLive), span("number soft", this.split && row.sgprs),
      run && span("number soft", amount(row.runs / run.waves)),
      this.timed && [heatCell(row, this.mostLost), span("", main && [main.cause, main.producer !== index && [" \u2190 ", this.link(main.producer)]])]);
  }

  mark(index) {
    this.chosen = index;
    this.list.draw();
    const {stalls, line} = this.rows[index];
    refill(this.detail, stalls.length > 0 && sortableTable([
      {name: `stall at line ${line}`, value: (stall) => stall.cause},
      {name: "cycles", value: (stall) => stall.cycles},
      {name: "waiting for", value: (stall) => this.rows[stall.producer].text, show: (stall) => this.reference(stall.producer)},
    ], stalls.slice(0, 8)));
  }

  reference(index) {
    return [this.link(index), " ", span("code", this.rows[index].text)];
  }

  choose(index) {
    this.mark(index);
    this.list.scrollTo(index);
  }
}

// Pairs of positions, with -1 for a row that only one side has. It is the longest common subsequence of the
// mnemonics, found a window at a time so that the work grows no faster than the listings.
function align(left, right) {
  const WINDOW = 600;
  const keys = (rows) => rows.map((row) => mnemonic(row).replace(/_(e32|e64|sdwa|dpp)$/, "").replace(/f(16|32)/, "f"));
  const [a, b] = [keys(left), keys(right)];
  const common = new Uint16Array((WINDOW + 1) ** 2);
  const pairs = [];
  for (let [i0, j0] = [0, 0]; i0 < a.length || j0 < b.length;) {
    const [n, m] = [Math.min(WINDOW, a.length - i0), Math.min(WINDOW, b.length - j0)];
    const at = (i, j) => i * (WINDOW + 1) + j;
    common.fill(0);
    for (let i = n - 1; i >= 0; --i) {
      for (let j = m - 1; j >= 0; --j)
        common[at(i, j)] = a[i0 + i] === b[j0 + j] ? common[at(i + 1, j + 1)] + 1 : Math.max(common[at(i + 1, j)], common[at(i, j + 1)]);
    }
    let [i, j] = [0, 0];
    while ((i < n || j < m) && Math.max(i, j) < WINDOW / 2) {
      const both = i < n && j < m;
      if (both && (a[i0 + i] === b[j0 + j] || common[at(i + 1, j + 1)] === common[at(i, j)])) pairs.push([i0 + i++, j0 + j++]);
      else if (j === m || (both && common[at(i + 1, j)] >= common[at(i, j + 1)])) pairs.push([i0 + i++, -1]);
      else pairs.push([-1, j0 + j++]);
    }
    [i0, j0] = [i0 + i, j0 + j];
  }
  return pairs;
}

function sideBySide(kernels, alone) {
  const sides = kernels.map((kernel) => readRows(kernel, alone));
  const pairs = align(...sides);
  const mostLost = largest(sides.flat().map((row) => row.lost));
  const makeRow = (index) => {
    const rows = pairs[index].map((at, side) => sides[side][at]);
    const same = rows[0] && rows[1] && mnemonic(rows[0]) === mnemonic(rows[1]);
    return div("row", rows.map((row, side) => !row ? [0, 1, 2, 3].map(() => span("")) : [
      span("line", row.line), textCell(row, same ? "" : `only-${side}`), span("number soft", row.vgprs),
      fill(heatCell(row, mostLost), {tip: row.stalls.slice(0, 4).map((stall) => `${amount(stall.cycles)}: ${stall.cause}, line ${sides[side][stall.producer].line}`).join("\n")}, []),
    ]));
  };
  const head = kernels.map((kernel) => [headCells(">line"), span("op", kernel.name), headCells(">live", ">stall")]);
  const heat = (index) => largest(pairs[index].map((at, side) => at < 0 ? 0 : heatOf(sides[side][at], mostLost)));
  return longList("pair", head, pairs.length, makeRow, heat).node;
}

function slotCard(kernel) {
  if (kernel.bundles.length === 0) return null;
  const slotsAt = new Map(kernel.bundles);
  const names = [..."xyzwt"];
  const makeRow = (index) => {
    const [line, text] = kernel.rows[index];
    const slots = slotsAt.get(index)?.map((operation) => html("span", {class: "slot", tip: operation}, withShortLiterals(operation) || null));
    return div("row", span("line", line), slots ?? span("clause", text));
  };
  const used = names.map((_, slot) => kernel.bundles.filter(([, slots]) => slots[slot]).length / kernel.bundles.length);
  const head = [headCells(">line"), names.map((name, slot) => span("", span("op", name), ` ${percent(used[slot])}`))];
  return card("Slots", `As written, ${amount(kernel.bundles.length)} bundles fill ${amount(sum(used))} of their 5 slots. Hatched slots are empty.`,
    longList("slots", head, kernel.rows.length, makeRow).node);
}

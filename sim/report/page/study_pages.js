// The pages of sweeps and of folders, and the choice among all pages.

const MOST_SERIES = 40;
const MOST_DOTS = 4000;

const axisText = (label) => label.startsWith("[") ? label.replace(/["[\]]/g, "").replace(/(?<=\d),(?=\d)/g, "\u00d7") || "none" : label;
const metricText = (name, value) =>
  !isNumber(value) ? typeof value === "string" ? value : value === null ? "" : JSON.stringify(value) : name === "run.seconds" ? duration(value) : amount(value);

function axisScale(axis) {
  if (!axis.numbers) return {scale: namedScale(axis.names), place: (i) => i};
  const [least, most] = [smallest(axis.numbers), largest(axis.numbers)];
  const middle = axis.numbers.toSorted((a, b) => a - b)[axis.numbers.length >> 1];
  const geometric = least > 0 && most >= 8 * least && middle <= 0.51 * most && (axis.numbers.length < 8 || middle < 0.3 * most);
  return {scale: geometric ? logScale(least, most, String, 2) : linearScale(least, most, least >= 100 && most < 1e5 && most - least > 6 ? amount : brief), place: (i) => axis.numbers[i]};
}

// Lines that coincide would hide each other, so they become one.
function mergedLines(series, spot) {
  const alike = new Map();
  for (const [key, points] of series) {
    const shape = points.map(spot).join(" ");
    if (!alike.has(shape)) alike.set(shape, {keys: [], points});
    alike.get(shape).keys.push(key);
  }
  return [...alike.values()].map(({keys, points}) =>
    [keys.length > 3 ? `${keys[0]} and ${amount(keys.length - 1)} others` : keys.join(" = "), points]);
}

// A line, or a bar in each group, for every combination of the other axes that the filters leave.
function metricPlot(about, rows, metric, view) {
  const axis = about.axes[view.along];
  const name = about.metrics[metric];
  const varied = [...about.axes.keys()].filter((i) => i !== view.along && view.fixed[i] < 0 && about.axes[i].names.length > 1);
  const series = new Map();
  for (const row of rows) {
    if (!isNumber(row.values[metric]) || view.fixed.some((at, i) => at >= 0 && i !== view.along && row.at[i] !== at)) continue;
    const key = varied.map((i) => about.axes[i].numbers ? `${about.axes[i].name} ${about.axes[i].names[row.at[i]]}` : about.axes[i].names[row.at[i]]).join(", ");
    if (!series.has(key)) series.set(key, []);
    series.get(key).push(row);
  }
  const distinct = axis.numbers ? mergedLines(series, (row) => [row.at[view.along], row.values[metric]]) : [...series];
  const shown = distinct.slice(0, MOST_SERIES);
  const values = shown.flatMap(([, points]) => points.map((row) => row.values[metric]));
  if (values.length === 0) return null;
  const {scale, place} = axisScale(axis);
  // A series has the same colour in every plot.
  const firsts = [...series.values()];
  const colour = (i) => series.size > 1 && distinct.length === 1 ? "var(--soft)" : colourOf(firsts.indexOf(shown[i][1]));
  const text = name === "run.seconds" ? duration : brief;
  const least = smallest(values);
  const y = view.log && least > 0 ? logScale(least, largest(values), text) : linearScale(Math.min(least, 0), largest(values), text);
  const tip = (key, row) => `${axis.name} ${axis.names[row.at[view.along]]}${key && `, ${key}`}\n${metricText(name, row.values[metric])}`;
  const asLine = (px, py) => ([key, points], i) => {
    const spots = points.map((row) => [px(place(row.at[view.along])), py(row.values[metric]), row]).sort((a, b) => a[0] - b[0]);
    return [polyline(spots.map((spot) => spot.slice(0, 2)), colour(i)),
      values.length <= MOST_DOTS && spots.map(([left, top, row]) => spots.length > 40 ? svg("circle", {cx: left, cy: top, r: 4, fill: "transparent", tip: tip(key, row)}) : dot(left, top, colour(i), tip(key, row), 4))];
  };
  const asBars = (px, py) => ([key, points], i) => points.slice(0, MOST_DOTS).map((row) => {
    const width = Math.min(0.8 * (px(1) - px(0)) / shown.length, 48);
    const [top, bottom] = [py(row.values[metric]), py(Math.max(y.ticks[0], 0))].sort((a, b) => a - b);
    return svg("rect", {x: px(row.at[view.along]) + (i - shown.length / 2) * width, y: top, width: 0.92 * width, height: bottom - top, fill: colour(i), tip: tip(key, row)});
  });
  return html("section", {class: "card", style: "flex-basis:520px"}, html("h2", {}, name),
    distinct.length > MOST_SERIES && div("hint", `The first ${MOST_SERIES} of ${amount(distinct.length)} series; fix an axis to see others.`),
    plot({x: scale, y, xLabel: axis.name, yLabel: ""}, (px, py) => shown.map((axis.numbers ? asLine : asBars)(px, py))),
    series.size > 1 && legend(shown.map(([key], i) => [key, colour(i)])));
}

function sweepPlots(about, rows) {
  if (about.axes.length === 0) return null;
  const interest = about.axes.map((axis) => axis.names.length * (axis.numbers ? 2 : 1));
  const view = {along: interest.indexOf(largest(interest)), fixed: about.axes.map(() => -1), log: false};
  // The table says enough of a metric that never changes, unless it leads.
  const plotted = [...about.metrics.keys()].filter((metric) => metric === 0 || rows.some((row) => row.values[metric] !== rows[0].values[metric]));
  const controls = div("controls");
  const plots = div("columns");
  function draw() {
    const setter = (set) => (choice) => {
      set(choice);
      draw();
    };
    refill(controls,
      chooser("Plot along", about.axes.map((axis) => axis.name), view.along, setter((choice) => view.along = choice)),
      about.axes.map((axis, i) => i !== view.along &&
        chooser(axis.name, ["all", ...axis.names.slice(0, 1000)], view.fixed[i] + 1, setter((choice) => view.fixed[i] = choice - 1))),
      chooser("Scale", ["linear", "logarithmic"], Number(view.log), setter((choice) => view.log = choice === 1)));
    refill(plots, plotted.map((metric) => metricPlot(about, rows, metric, view)));
  }
  draw();
  return div("", controls, plots);
}

function agreementCard(about, rows) {
  const timed = rows.filter((row) => row.times).slice(0, MOST_DOTS);
  if (timed.length === 0) return null;
  const times = timed.flatMap((row) => row.times);
  const [least, most] = [smallest(times), largest(times)];
  const scale = logScale(least, most, most < 10 ? duration : brief);
  return card("Simulated against measured", "On the line, the two agree.",
    plot({x: scale, y: scale, xLabel: "measured", yLabel: "simulated"}, (px, py) => [
      polyline([scale.ticks[0], scale.ticks.at(-1)].map((time) => [px(time), py(time)]), "var(--soft)", {"stroke-width": 1}),
      timed.map((row) => dot(px(row.times[1]), py(row.times[0]), colourOf(0), about.axes.map((axis, i) => axis.names[row.at[i]]).join(", "), 4)),
    ]));
}

function sweepPage({about, rows}) {
  for (const axis of about.axes) {
    axis.names = axis.labels.map(axisText);
    const numbers = axis.names.map((name) => name.trim() === "" ? NaN : Number(name));
    axis.numbers = numbers.every(Number.isFinite) && numbers.length > 2 ? numbers : null;
  }
  const table = sortableTable([
    ...about.axes.map((axis, i) => ({name: axis.name, value: (row) => axis.names[row.at[i]]})),
    ...about.metrics.map((name, i) => ({
      name, value: (row) => row.values[i],
      show: (row) => [metricText(name, row.values[i]), change(row.before?.[i], row.values[i], about.better[i])],
    })),
    rows.some((row) => row.times) && {
      name: "error", value: (row) => row.times && row.times[0] / row.times[1] - 1,
      show: (row) => row.times ? change(row.times[1], row.times[0], 0) ?? "0%" : "",
    },
    {name: "status", value: (row) => row.problem?.join(": ") ?? "ok", show: (row) => row.problem ? span("bad", row.problem.join(": ")) : span("good", "ok")},
  ].filter(Boolean), rows);
  return [
    heading("sweep", about.title, about.verdict, [about.description, ...about.remarks].filter(Boolean).map((text) => html("p", {}, text))),
    sweepPlots(about, rows),
    agreementCard(about, rows),
    card("Points", "Click a heading to sort.", table),
  ];
}

function folderPage({study, better}) {
  const compares = study.folders.length > 1;
  const metrics = Object.keys(study.totals);
  const column = (name) => ({
    name: name.split(".").at(-1),
    value: (row) => row.metrics[name] && (compares ? (row.metrics[name][1] + 1) / (row.metrics[name][0] + 1) : row.metrics[name][0]),
    show: (row) => row.metrics[name] ? [amount(row.metrics[name].at(-1)), change(row.metrics[name][0], row.metrics[name].at(-1), better[name])] : "",
  });
  const totals = sortableTable([
    {name: "figure", value: ([name]) => name},
    {name: compares ? "before" : "total", value: ([, total]) => total.sums[0]},
    ...compares ? [
      {name: "after", value: ([, total]) => total.sums[1], show: ([name, total]) => [amount(total.sums[1]), change(...total.sums, better[name])]},
      {name: "helped", value: ([, total]) => total.helped},
      {name: "hurt", value: ([, total]) => total.hurt},
    ] : [],
  ], Object.entries(study.totals));
  return [
    heading(compares ? "compare" : "analyze", study.folders.join(" \u2192 "), study.verdict),
    columns(card("Totals", null, totals), bulletCard("Left out", study.left_out.map((row) => `${row.file}: ${row.reason}`))),
    card("Listings", compares ? "The largest changes first." : "The costliest first.",
      sortableTable([{name: "listing", value: (row) => row.name}, ...metrics.map(column)], study.listings)),
  ];
}

function showPage(data) {
  const pages = {kernel: kernelPage, compare: comparePage, whatif: whatIfPage, sweep: sweepPage, folder: folderPage};
  const page = refill(document.getElementById("page"), pages[data.kind](data));
  document.title = `${page.querySelector("h1").textContent} \u2013 halfwave`;
  document.onpointermove = showTip;
}

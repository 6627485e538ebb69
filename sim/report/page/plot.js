// Line and scatter plots as SVG.

function brief(value) {
  const [suffix, size] = [["G", 1e9], ["M", 1e6], ["k", 1e3]].find((row) => Math.abs(value) >= row[1]) ?? ["", 1];
  return value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(1) : Number((value / size).toPrecision(4)) + suffix;
}

function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least * 0.999);
}

// A scale maps a value to 0..1, and knows its ticks.
function linearScale(least, most, text = brief) {
  const step = roundStep((most - least || Math.abs(most) || 1) / 6);
  const first = Math.floor(least / step);
  const steps = Math.max(Math.ceil(most / step) - first, 1);
  return {at: (value) => (value / step - first) / steps, ticks: Array.from({length: steps + 1}, (_, i) => (first + i) * step), text};
}

function logScale(least, most, text = brief, base = 10) {
  const log = (value) => Math.log(value) / Math.log(base);
  const first = Math.floor(log(least) + 1e-9);
  const steps = Math.max(Math.ceil(log(most) - 1e-9) - first, 1);
  const ticks = Array.from({length: steps + 1}, (_, i) => base ** (first + i));
  return {at: (value) => (log(value) - first) / steps, ticks: ticks.filter((_, i) => i % Math.ceil(ticks.length / 9) === 0), text};
}

function namedScale(names) {
  const room = Math.floor(84 / Math.min(names.length, 8));
  const ticks = [...names.keys()].filter((i) => i % Math.ceil(names.length / 8) === 0);
  const text = (i) => names[i].length > room ? `\u2026${names[i].slice(1 - room)}` : names[i];
  return {at: (i) => (i + 0.5) / names.length, ticks, text};
}

// `marks` gets the functions from values to pixels, and returns what to draw.
function plot({x, y, xLabel, yLabel, width = 600, height = 270}, marks) {
  const [left, right, top, bottom] = [58, width - 20, 24, height - 38];
  const px = (value) => left + x.at(value) * (right - left);
  const py = (value) => bottom - y.at(value) * (bottom - top);
  return svg("svg", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${yLabel} against ${xLabel}`, style: `max-height:${1.25 * height}px`},
    y.ticks.map((tick) => [
      svg("line", {class: "grid", x1: left, x2: right, y1: py(tick), y2: py(tick)}),
      svg("text", {x: left - 7, y: py(tick) + 4, "text-anchor": "end"}, y.text(tick)),
    ]),
    x.ticks.map((tick) => svg("text", {x: px(tick), y: bottom + 16, "text-anchor": "middle"}, x.text(tick))),
    svg("text", {x: (left + right) / 2, y: height - 4, "text-anchor": "middle"}, xLabel),
    svg("text", {x: 0, y: 11}, yLabel),
    marks(px, py));
}

const polyline = (points, colour, more = {}) =>
  svg("polyline", {points: points.join(" "), fill: "none", stroke: colour, "stroke-width": 2, "stroke-linejoin": "round", ...more});
const dot = (x, y, colour, tip, r = 5) => svg("circle", {cx: x, cy: y, r, fill: colour, stroke: "var(--card)", tip});
const namesLegend = (kernels) => kernels.length > 1 && legend(kernels.map((kernel, i) => [kernel.name, colourOf(i)]));

function occupancyCard(kernels) {
  const most = largest(kernels.map((kernel) => kernel.report.occupancy.most_waves_per_simd));
  const registers = largest(kernels.map((kernel) => kernel.waves_by_registers.length));
  const scale = (end) => ({at: (value) => value / end, ticks: [0, 1, 2, 3, 4].map((i) => Math.round(i * end / 4)), text: String});
  const {occupancy, arch} = kernels[0].report;
  const xLabel = arch === "cypress" ? "GPRs" : "VGPRs";
  const marks = (px, py) => [
    kernels.map((kernel, i) =>
      polyline(kernel.waves_by_registers.flatMap((waves, r) => [[px(r), py(waves)], [px(r + 1), py(waves)]]), colourOf(i), {opacity: 0.7})),
    kernels.map((kernel, i) => {
      const waves = kernel.report.occupancy.waves_per_simd;
      const text = `${kernel.registers} ${xLabel}, ${waves} waves`;
      const flip = kernel.registers > 0.7 * registers;
      return [
        dot(px(kernel.registers), py(waves), colourOf(i), `${kernel.name}: ${text}`, 6),
        kernels.length === 1 && svg("text", {class: "strong", x: px(kernel.registers) + (flip ? -8 : 8), y: py(waves) - 8, "text-anchor": flip ? "end" : "start"}, text),
      ];
    }),
  ];
  const hint = kernels.length > 1 ? "With each kernel's work-group size and LDS."
    : `Limited by ${occupancy.limited_by}${occupancy.for_one_more_wave && `; ${occupancy.for_one_more_wave}`}.`;
  return card("Occupancy against registers", hint,
    plot({x: scale(registers), y: scale(most), xLabel, yLabel: "waves a SIMD"}, marks), namesLegend(kernels));
}

function rooflineCard(kernels) {
  const runs = kernels.map((kernel) => kernel.report.run);
  if (!runs.every((run) => run?.flops?.gflops > 0 && run.dram)) return null;
  const intensities = runs.map((run) => run.flops.gflops / run.dram.gb_per_s);
  const peaks = (run) => [["FP32", run.flops.peak_gflops], ["packed FP16", run.flops.peak_packed_gflops]].filter((peak) => peak[1]);
  const top = largest(runs.flatMap((run) => peaks(run).map((peak) => peak[1])));
  const least = 10 ** Math.floor(Math.log10(Math.min(smallest(intensities), 1)));
  const most = 10 ** Math.ceil(Math.log10(largest([...intensities.filter(Number.isFinite), 5 * top / runs[0].dram.peak_gb_per_s])));
  const floor = smallest(runs.flatMap((run) => [run.flops.gflops, least * run.dram.peak_gb_per_s]));
  const roof = (px, py, run, labelled) => peaks(run).map(([name, peak], i) => {
    const bandwidth = run.dram.peak_gb_per_s;
    const corners = [[least, least * bandwidth], [peak / bandwidth, peak], [most, peak]];
    return [
      polyline(corners.map(([a, b]) => [px(a), py(b)]), "var(--soft)", {"stroke-width": 1.5, "stroke-dasharray": i ? "4 3" : "none"}),
      labelled && svg("text", {x: px(peak / bandwidth) - 10, y: py(peak), "text-anchor": "end"}, `${name}, ${brief(Math.round(peak))}`),
    ];
  });
  const marks = (px, py) => [
    runs.map((run, i) => roof(px, py, run, i === 0)),
    runs.map((run, i) => dot(px(Math.min(intensities[i], most)), py(run.flops.gflops), colourOf(i),
      `${kernels[i].name}: ${amount(run.flops.gflops)} GFLOPS at ${amount(run.dram.gb_per_s)} GB/s`, 6)),
  ];
  const hint = `The slope is DRAM at ${amount(runs[0].dram.peak_gb_per_s)} GB/s.` +
    (intensities.every(Number.isFinite) ? "" : " A kernel with no DRAM traffic stands at the right edge.");
  return card("Roofline", hint,
    plot({x: logScale(least, most), y: logScale(floor, top), xLabel: "FLOP for each byte of DRAM traffic", yLabel: "GFLOPS"}, marks),
    namesLegend(kernels));
}

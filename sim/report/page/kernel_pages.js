// The pages of analyze, run, compare and whatif.

const aboutKernel = ({report}) =>
  [report.file, report.entry, `${report.stage} wave${report.wave_size}`, report.gpu].filter(Boolean).join(" \u00b7 ");

function kernelTiles({report, registers}) {
  const {run, occupancy, estimate} = report;
  const timed = run?.cycles !== undefined;
  const live = report.registers.vgprs_peak_live;
  return div("tiles",
    timed && [
      tile("Time", duration(run.seconds), `for ${amount(run.waves)} waves`),
      tile("Throughput", amount(run.cycles_per_wave), "cycles a wave, chip full"),
      tile("Latency", amount(run.wave_latency), "cycles, one group alone"),
    ],
    tile(live === undefined ? "GPRs" : "VGPRs", registers, live !== undefined && `${live} live, ${report.registers.vgprs_allocated} allocated`),
    tile("Occupancy", `${occupancy.waves_per_simd} of ${occupancy.most_waves_per_simd}`, "waves a SIMD"),
    !timed && [
      tile("Estimated latency", amount(estimate.latency), "cycles"),
      tile("Inverse throughput", amount(estimate.inverse_throughput), "estimated"),
    ],
    tile("Instructions", amount(estimate.instructions), `${amount(estimate.code_bytes)} bytes`));
}

function remarksCard({report}) {
  const remarks = [
    ...report.checks.filter((check) => check.mismatches).map((check) =>
      `${check.buffer} is not as expected in ${amount(check.mismatches)} of ${amount(check.elements)} values: ${check.first_mismatch}`),
    ...[...report.findings, report.run?.first_non_finite].filter(Boolean).map((finding) => `Line ${finding.line}: ${finding.message}`),
  ];
  return remarks.length > 0 && fill(bulletCard("Findings", remarks), {class: "card alert"}, []);
}

function timeCards(kernel) {
  const {run} = kernel.report;
  if (!kernel.stalls) return [];
  const causes = Object.values(run.stall_cycles).map((cycles, i) => ({label: kernel.causes[i], share: cycles / run.wave_cycles, colour: "rgb(var(--heat))"}));
  const life = [{label: "issuing", share: run.issue_cycles / run.wave_cycles, colour: colourOf(2)}, ...causes];
  const largestFirst = (rows) => rows.filter((row) => row.share >= 0.0005).sort((a, b) => b.share - a.share).slice(0, 8);
  return [
    card("Units", "The share of the cycles that each is busy.",
      bars(largestFirst(Object.entries(run.units).map(([label, share]) => ({label, share}))))),
    card("A wave's life", `${amount(run.wave_cycles / run.waves)} cycles, on average.`, bars(largestFirst(life))),
  ];
}

function mixCard(kernel) {
  const counts = Object.values(kernel.report.mix);
  const rows = counts.map((count, i) => ({label: kernel.works[i], share: count / largest(counts), text: amount(count), colour: colourOf(7)}));
  return card("Instruction mix", kernel.report.run ? "Executed by one wave." : "As written.",
    bars(rows.filter((row) => row.share > 0).sort((a, b) => b.share - a.share)));
}

// Stalls of one instruction and cause count as one, with the producer that it waited for longest.
function stallsCard(kernel, listing) {
  const {wave_cycles: total, waves} = kernel.report.run;
  const merged = new Map();
  for (const [at, cause, producer, cycles] of kernel.stalls) {
    const key = `${at} ${cause}`;
    if (!merged.has(key)) merged.set(key, {at, cause, producer, cycles: 0});
    merged.get(key).cycles += cycles;
  }
  const line = (index) => kernel.rows[index][0] + "";
  return card("Largest stalls", null, sortableTable([
    {name: "share", value: (stall) => stall.cycles, show: (stall) => percent(stall.cycles / total)},
    {name: "cycles", value: (stall) => stall.cycles / waves},
    {name: "at", value: (stall) => line(stall.at), show: (stall) => listing.reference(stall.at)},
    {name: "cause", value: (stall) => kernel.causes[stall.cause]},
    {name: "waiting for", value: (stall) => line(stall.producer), show: (stall) => stall.producer === stall.at ? "" : listing.reference(stall.producer)},
  ], [...merged.values()].sort((a, b) => b.cycles - a.cycles).slice(0, 5)));
}

const factsCard = (kernel) => card("All figures", null, div("facts", kernel.facts.map(([title, figures]) =>
  html("section", {}, html("b", {}, title), figures.map(([label, text]) => div("", span("soft", label), span("number", text)))))));

function kernelBody(kernel) {
  const listing = new Listing(kernel);
  return [
    kernelTiles(kernel),
    remarksCard(kernel),
    columns(...timeCards(kernel), mixCard(kernel), !kernel.stalls && occupancyCard([kernel])),
    listing.node,
    kernel.stalls?.length > 0 && stallsCard(kernel, listing),
    slotCard(kernel),
    kernel.timeline?.events.length > 0 && new Timeline(kernel, listing).node,
    kernel.stalls && columns(occupancyCard([kernel]), rooflineCard([kernel])),
    factsCard(kernel),
    bulletCard("Assumed", kernel.report.assumptions),
  ];
}

const kernelPage = ({kernel}) =>
  [heading(kernel.report.run ? "run" : "analyze", aboutKernel(kernel), kernel.report.verdict), kernelBody(kernel)];

// Name, value, and whether more is better.
const COMPARED = [
  ["time", (report) => report.run.seconds, -1, duration],
  ["cycles a wave", (report) => report.run.cycles_per_wave, -1],
  ["latency of a lone group", (report) => report.run.wave_latency, -1],
  ["bound by", (report) => report.run.bottleneck, 0, String],
  ["instructions a wave", (report) => report.run.wave_instructions / report.run.waves, -1],
  ["VGPRs allocated", (report) => report.registers.vgprs_allocated, -1],
  ["GPRs", (report) => report.registers.gprs, -1],
  ["waves a SIMD", (report) => report.occupancy.waves_per_simd, 1],
  ["code bytes", (report) => report.estimate.code_bytes, -1],
];

function figuresCard(kernels) {
  const row = ([name, value, better, text = amount]) => {
    const values = kernels.map((kernel) => value(kernel.report));
    return values.some((one) => one !== undefined) && html("tr", {}, html("td", {class: "soft"}, name),
      values.map((one) => html("td", {class: "number"}, one === undefined ? "" : text(one), change(values[0], one, better))));
  };
  return card("Figures", null, div("wide", html("table", {},
    html("thead", {}, html("tr", {}, html("th", {}), kernels.map((kernel) => html("th", {class: "number"}, kernel.name)))),
    html("tbody", {}, COMPARED.map(row)))));
}

function mixesCard(kernels) {
  const mixes = kernels.map((kernel) => Object.values(kernel.report.mix));
  const most = largest(mixes.flat());
  const rows = kernels[0].works.flatMap((label, work) => mixes.every((mix) => mix[work] < 0.02 * most) ? [] :
    mixes.map((mix, i) => ({label: i === 0 ? label : "", share: mix[work] / most, text: amount(mix[work]), colour: colourOf(i)})));
  return card("Instruction mix", "Executed by one wave; the larger classes.", bars(rows), namesLegend(kernels));
}

// The first kernel beside one that the reader chooses, and then the whole report of either.
function pairSection(kernels) {
  const names = kernels.map((kernel) => kernel.name);
  const pair = div("");
  const whole = div("stack");
  const chosen = {other: 0, stalls: 0};
  const showPair = (choice) => {
    Object.assign(chosen, choice);
    refill(pair, sideBySide([kernels[0], kernels[chosen.other + 1]], chosen.stalls === 1));
  };
  const showWhole = (index) => refill(whole, kernelBody(kernels[index]));
  if (kernels.length > 1) showPair({});
  const shown = Math.min(kernels.length - 1, 1);
  showWhole(shown);
  return [
    kernels.length > 1 && card("Side by side", "Aligned by mnemonic; tinted instructions differ. Stalls are in cycles of an average wave.",
      div("controls",
        kernels.length > 2 && chooser(`${names[0]} beside`, names.slice(1), 0, (other) => showPair({other})),
        kernels[0].stalls && chooser("Stalls of", STALLS_OF, 0, (stalls) => showPair({stalls}))), pair),
    html("h1", {}, chooser("In detail:", names, shown, showWhole)),
    whole,
  ];
}

function comparePage({kernels, differences, notes}) {
  const [first, ...others] = differences;
  const reasons = differences.flatMap((difference, i) =>
    difference.reasons.map((text) => differences.length > 1 ? `${kernels[i + 1].name}: ${text}` : text));
  return [
    heading("compare", [...new Set(kernels.map((kernel) => kernel.report.gpu))].join(" \u00b7 "), first.verdict, others.map((other) => html("h1", {}, other.verdict))),
    bulletCard("Why", [...reasons, ...notes]),
    columns(figuresCard(kernels), mixesCard(kernels)),
    columns(occupancyCard(kernels), rooflineCard(kernels)),
    pairSection(kernels),
  ];
}

function whatIfPage({kernels, verdict, variants, passes, notes}) {
  const fastest = largest(variants.map((variant) => variant.speedup));
  const kinds = [["real hardware, same bits", colourOf(2)], ["proposed hardware, same bits", colourOf(0)], ["other results", colourOf(1)], ["as given", colourOf(8)]];
  const kindOf = (variant) => variant.passes.length === 0 ? 3 : !variant.equal_bits ? 2 : variant.real_hardware ? 0 : 1;
  const speedBar = (variant) => html("div", {style: "min-width:240px"},
    bars([{label: "", share: variant.speedup / fastest, text: `${variant.speedup.toFixed(2)}\u00d7`, colour: kinds[kindOf(variant)][1]}]));
  const passItem = (pass) => [
    html("b", {}, pass.name), pass.applied ? ": " : " is not applied: ", pass.summary,
    fill(bullets(pass.obstacles.map(({reason, lines}) =>
      `${reason} (${lines.length > 1 ? "lines" : "line"} ${lines.slice(0, 8).join(", ")}${lines.length > 8 ? ` and ${lines.length - 8} more` : ""})`)), {class: "soft"}, []),
  ];
  return [
    heading("whatif", aboutKernel(kernels[0]), verdict),
    card("Ranking", null, sortableTable([
      {name: "passes", value: (variant) => variant.name},
      {name: "speed-up", value: (variant) => variant.speedup, show: speedBar},
      {name: "cycles", value: (variant) => variant.cycles},
      {name: "registers", value: (variant) => variant.registers.vgprs_used ?? variant.registers.gprs},
      {name: "waves", value: (variant) => variant.occupancy.waves_per_simd},
      {name: "bytes", value: (variant) => variant.estimate.code_bytes},
      {name: "outputs", value: (variant) => variant.outputs_text},
      {name: "hardware", value: (variant) => !variant.real_hardware ? "proposed" : variant.changes_layout ? "real, new buffer layout" : "real"},
    ], variants), legend(kinds.filter((_, kind) => variants.some((variant) => kindOf(variant) === kind)))),
    bulletCard("Passes", passes.map(passItem)),
    bulletCard("Inputs", notes),
    pairSection(kernels),
  ];
}

// Building blocks. A user's text only ever becomes a text node, so markup in it stays text.

const PALETTE = ["#3b74d9", "#e8802b", "#2ba070", "#b457c4", "#d6455d", "#1fa5b8", "#b59a1e", "#7d6ae0", "#8a94a6", "#9a6238"];
const colourOf = (index) => PALETTE[index % PALETTE.length];

// Lists among the children are spread, and false, null and undefined left out.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "tip") node.tip = value;
    else if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child !== false && child !== null && child !== undefined) node.append(child);
  }
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const div = (classes, ...children) => html("div", {class: classes}, children);
const span = (classes, ...children) => html("span", {class: classes}, children);
function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));
const isNumber = (value) => typeof value === "number";

const WHOLE = new Intl.NumberFormat("en", {maximumFractionDigits: 0});
function amount(value) {
  if (Math.abs(value) >= 100) return WHOLE.format(value);
  return value !== 0 && Math.abs(value) < 0.001 ? value.toExponential(2) : String(Number(value.toPrecision(3)));
}
const percent = (share) => `${(100 * share).toFixed(Math.abs(share) < 0.1 ? 1 : 0)}%`;
function duration(seconds) {
  const [unit, size] = seconds >= 1 ? ["s", 1] : seconds >= 1e-2 ? ["ms", 1e-3] : ["\u00b5s", 1e-6];
  return seconds === 0 ? "0" : `${amount(seconds / size)} ${unit}`;
}

// `better` is +1 if more is better, -1 if less is, and 0 if neither.
function change(before, after, better) {
  if (!isNumber(before) || !isNumber(after) || before === after) return null;
  const text = (after > before ? "+" : "\u2212") + (before === 0 ? amount(Math.abs(after)) : percent(Math.abs(after / before - 1)));
  return html("small", {class: better === 0 ? "soft" : (after - before) * better > 0 ? "good" : "bad"}, text);
}

const heading = (command, about, verdict, ...more) =>
  html("header", {}, div("kicker", html("b", {}, `halfwave ${command}`), about), html("h1", {}, verdict), more);
const card = (title, hint, ...body) => html("section", {class: "card"}, html("h2", {}, title), div("hint", hint), body);
const tile = (label, value, note) => div("tile", label, html("b", {}, value), note);
const bullets = (items) => html("ul", {}, items.map((item) => html("li", {}, item)));
const bulletCard = (title, items) => items.length > 0 && card(title, null, bullets(items));
const columns = (...cards) => cards.some(Boolean) && div("columns", cards);
const legend = (entries) =>
  div("legend", entries.map(([name, colour]) => span("", html("i", {style: `background:${colour}`}), name)));

// Each row is {label, share, text, colour}.
const bars = (rows) => div("bars", rows.map((row) => [
  span("", row.label),
  div("track", html("div", {style: `width:${100 * row.share}%;background:${row.colour ?? colourOf(0)}`})),
  span("number", row.text ?? percent(row.share)),
]));

function chooser(label, names, chosen, onChoice) {
  const select = html("select", {onchange: () => onChoice(select.selectedIndex)}, names.map((name) => html("option", {}, name)));
  select.selectedIndex = chosen;
  return html("label", {}, `${label} `, select);
}

function showTip(event) {
  const tip = document.getElementById("tip");
  let node = event.target;
  while (node && !node.tip) node = node.parentNode;
  const text = typeof node?.tip === "function" ? node.tip(event) : node?.tip;
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  tip.style.left = `${clamp(event.clientX + 14, 0, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 4)}px`;
}

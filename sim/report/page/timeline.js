// What each wave and unit does, cycle by cycle, on a canvas that zooms and pans.

const TIMELINE = {left: 104, top: 20};

class Timeline {
  constructor(kernel, listing) {
    const {waves, units, events, cut} = kernel.timeline;
    this.kernel = kernel;
    this.tracks = waves.map((name) => ({name, events: []}));
    const isMath = (name) => name === "ALU" || name === "vector ALU";
    this.units = [...new Set(units)].sort((a, b) => isMath(b) - isMath(a) || a.localeCompare(b));
    const kinds = units.map((name) => this.units.indexOf(name));
    for (const [wave, unit, row, ready, start, end] of events) this.tracks[wave].events.push({unit: kinds[unit], row, ready, start, end});
    this.end = largest(events.map((event) => event[5]));
    this.first = smallest(events.map((event) => event[3]));
    this.tracks = this.tracks.slice(0, 128);
    this.rowHeight = clamp(Math.floor(520 / this.tracks.length), 5, 18);
    this.canvas = html("canvas", {
      class: "timeline", style: `height:${TIMELINE.top + this.tracks.length * this.rowHeight}px`,
      tip: (event) => this.describe(event),
      onclick: (event) => {
        const issue = this.issueAt(event);
        if (issue) listing.choose(issue.row);
      },
      onpointermove: (event) => {
        if (event.buttons === 1) this.show(this.from - event.movementX / this.pixelsPerCycle(), this.span);
      },
      onwheel: (event) => {
        if (!event.ctrlKey && !event.shiftKey) return;
        event.preventDefault();
        this.zoom(event.deltaY + event.deltaX > 0 ? 1.3 : 1 / 1.3, this.cycleAt(event));
      },
    });
    [this.from, this.span] = [this.first, this.end - this.first];
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    const button = (name, onclick) => html("button", {onclick}, name);
    const hint = `${amount(events.length)} issues${cut ? ", the start of the launch," : ""} on one processor` +
      `${waves.length > this.tracks.length ? `; the first ${this.tracks.length} of ${waves.length} waves are drawn` : ""}. Drag to pan; Ctrl and the wheel zoom.`;
    this.node = card("Timeline", hint,
      div("controls", button("Zoom in", () => this.zoom(1 / 3)), button("Zoom out", () => this.zoom(3)), button("All", () => this.zoom(Infinity))),
      this.canvas, legend([...this.units.map((name, i) => [name, colourOf(i)]), ["stalled", "var(--rule)"]]));
  }

  pixelsPerCycle() {
    return (this.canvas.clientWidth - TIMELINE.left) / this.span;
  }

  cycleAt(event) {
    return this.from + (event.offsetX - TIMELINE.left) / this.pixelsPerCycle();
  }

  zoom(factor, centre = this.from + this.span / 2) {
    const span = clamp(this.span * factor, 20, this.end - this.first);
    this.show(centre - (centre - this.from) * span / this.span, span);
  }

  show(from, span) {
    [this.from, this.span] = [clamp(from, this.first, this.end - span), span];
    this.draw();
  }

  trackAt(event) {
    return this.tracks[Math.floor((event.offsetY - TIMELINE.top) / this.rowHeight)];
  }

  issueAt(event) {
    const cycle = this.cycleAt(event);
    return this.trackAt(event)?.events.findLast((issue) => issue.ready <= cycle);
  }

  describe(event) {
    const issue = this.issueAt(event);
    if (!issue) return this.trackAt(event)?.name;
    const [line, text] = this.kernel.rows[issue.row];
    const waited = issue.start > issue.ready ? `, after waiting ${amount(issue.start - issue.ready)}` : "";
    return `${this.trackAt(event).name}\nline ${line}: ${text}\n${this.units[issue.unit]} at cycle ${amount(issue.start)}${waited}`;
  }

  draw() {
    const {canvas, rowHeight} = this;
    [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const x = (cycle) => Math.max(TIMELINE.left + (cycle - this.from) * this.pixelsPerCycle(), TIMELINE.left);
    const write = (text, left, top) => {
      pen.fillStyle = style.getPropertyValue("--soft");
      pen.fillText(text, left, top);
    };
    pen.font = `10px ${style.fontFamily}`;
    write("cycle", 0, 12);
    const step = roundStep(this.span / 10);
    for (let tick = Math.ceil(this.from / step) * step; tick < this.from + 0.96 * this.span; tick += step) {
      write(amount(tick), x(tick) + 3, 12);
      pen.fillRect(x(tick), 4, 1, TIMELINE.top - 6);
    }
    this.tracks.forEach(({name, events}, index) => {
      const top = TIMELINE.top + index * rowHeight;
      const box = (start, end, colour) => {
        pen.fillStyle = colour;
        if (end > this.from && start < this.from + this.span) pen.fillRect(x(start), top, Math.max(x(end) - x(start), 0.4), rowHeight - 1);
      };
      if (index % Math.ceil(12 / rowHeight) === 0) write(name, 0, top + rowHeight / 2 + 3);
      box(events[0].ready, events.at(-1).end, style.getPropertyValue("--rule"));
      for (const issue of events) box(issue.start, issue.end, colourOf(issue.unit));
    });
  }
}

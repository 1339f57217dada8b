// Draws a `Plot` of parts.py, which arrives as JSON.
#let plot = json(bytes(sys.inputs.plot))

#let ink = rgb("#1f2430")
#let quiet = rgb("#5d6675")
#let faint = rgb("#e3e6eb")
// The first colours stay distinct to colour-blind readers, and each line also has a mark of its own shape.
#let palette = (
  "#2b6cb0", "#e08a00", "#13946c", "#c2508f", "#56b4e9", "#c8431a",
  "#6b4fbb", "#7d8a1f", "#2d3748", "#8c5a3c", "#00a3ad", "#9aa3b2",
).map(rgb)
#let colour(trace) = palette.at(calc.rem(trace.colour, palette.len()))

#set document(title: plot.title, date: none)
#set page(width: 560pt, height: auto, margin: (x: 24pt, top: 24pt, bottom: 20pt), fill: white)
#set text(font: "Source Sans 3", size: 10.5pt, fill: ink, number-width: "tabular")
#set par(spacing: 8pt, leading: 0.5em)

// Centres something on a point.
#let at(x, y, body, side: center + horizon) = place(
  dx: x - 100pt, dy: y - 20pt, box(width: 200pt, height: 40pt, align(side, body)),
)

#let mark(trace, size) = {
  let paint = (fill: colour(trace), stroke: 0.6pt + white)
  let shape = calc.rem(trace.colour, 4)
  if shape == 0 { circle(radius: size / 2, ..paint) }
  else if shape == 1 { square(size: size * 0.9, ..paint) }
  else if shape == 2 { polygon.regular(size: size * 1.35, vertices: 3, ..paint) }
  else { rotate(45deg, square(size: size * 0.85, ..paint)) }
}

#let legend(panel) = {
  let entries = panel.traces.filter(trace => trace.label != "" or trace.remark != "").map(trace => box({
    if trace.label != "" {
      let key = if panel.kind == "lines" { mark(trace, 7.5pt) } else { square(size: 8pt, radius: 1.5pt, fill: colour(trace)) }
      box(width: 9pt, height: 7pt, align(center + horizon, key))
      h(4pt)
      text(weight: "semibold", trace.label)
      if trace.remark != "" { h(5pt) }
    }
    text(fill: quiet, trace.remark)
  }))
  if panel.legend_title != "" { entries.insert(0, text(fill: quiet, panel.legend_title)) }
  if entries.len() > 0 { par(leading: 0.65em, entries.join(h(15pt, weak: true))) }
}

#let graph(panel) = layout(size => {
  let label(words) = text(size: 9.5pt, fill: quiet, words)
  let left = calc.max(..panel.y_ticks.map(tick => measure(label(tick.at(1))).width)) + 7pt
  let (width, height, above) = (size.width - left, if plot.panels.len() > 1 { 150pt } else { 220pt }, 10pt)
  let (x, y) = (share => left + share * width, share => above + (1 - share) * height)
  block(width: 100%, height: above + height + if panel.x_title == "" { 18pt } else { 33pt }, {
    for (share, words) in panel.y_ticks {
      place(line(start: (left, y(share)), length: width, stroke: if words in ("0", "0%") { 0.8pt + quiet } else { 0.6pt + faint }))
      at(left - 106pt, y(share), label(words), side: right + horizon)
    }
    // Where the labels would touch, only every second or third one is shown.
    let widest = calc.max(0pt, ..panel.x_ticks.map(tick => measure(label(tick.at(1))).width)) + 6pt
    let every = calc.max(1, calc.ceil(widest * panel.x_ticks.len() / width))
    for (share, words) in panel.x_ticks.chunks(every).map(array.first) {
      place(line(start: (x(share), y(0)), length: 3pt, angle: 90deg, stroke: 0.6pt + quiet))
      at(x(share), y(0) + 11pt, label(words))
    }
    at(x(0.5), y(0) + 27pt, text(fill: quiet, panel.x_title))
    if panel.aim != none {
      place(line(start: (left, y(panel.aim)), length: width, stroke: (paint: ink, thickness: 0.8pt, dash: "dashed")))
    }
    for (number, trace) in panel.traces.enumerate() {
      if panel.kind == "columns" {
        let each = calc.max(0.8pt, calc.min(panel.slot * width * 0.82 / panel.traces.len(), 56pt))
        let label(point) = text(size: 8.5pt, point.text)
        let has_room = trace.points.all(point => measure(label(point)).width < each * 1.15)
        for point in trace.points.filter(point => point.y > 0) {
          let start = x(point.x) + (number - panel.traces.len() / 2) * each
          place(dx: start, dy: y(point.y), rect(width: each, height: point.y * height, fill: colour(trace)))
          if has_room { at(start + each / 2, y(point.y) - 6.5pt, label(point)) }
        }
      } else {
        let places = trace.points.map(point => (x(point.x), y(point.y)))
        if places.len() > 1 {
          let stroke = (paint: colour(trace), thickness: 1.8pt, join: "round", cap: "round")
          place(curve(stroke: stroke, curve.move(places.first()), ..places.slice(1).map(curve.line)))
        }
        if panel.slot * width > 9pt or places.len() == 1 {
          for (across, down) in places { at(across, down, mark(trace, 6pt)) }
        }
      }
    }
    for point in panel.traces.map(trace => trace.points).flatten().filter(point => point.is_ringed) {
      at(x(point.x), y(point.y), circle(radius: 6pt, stroke: 1.2pt + ink))
    }
  })
})

#let rows(panel) = layout(size => {
  let widest = calc.min(size.width * 0.45, calc.max(..panel.names.map(name => measure(name).width)) + 1pt)
  let thickness = if panel.traces.len() > 1 { 11pt } else { 16pt }
  let bar(trace, point) = box(height: thickness, stack(
    dir: ltr, spacing: 5pt,
    rect(width: point.x * (size.width - widest - 55pt), height: thickness, fill: colour(trace)),
    align(horizon, text(size: 9.5pt, point.text)),
  ))
  grid(
    columns: (widest, 1fr), column-gutter: 9pt, row-gutter: if panel.traces.len() > 1 { 9pt } else { 5pt },
    align: (right + horizon, left + horizon),
    ..for (row, name) in panel.names.enumerate() {
      (name, stack(spacing: 1pt, ..panel.traces.map(trace => bar(trace, trace.points.at(row)))))
    },
  )
})

#let cells(panel) = {
  set text(size: calc.min(9.5pt, 150pt / panel.traces.len()))
  let cell(point) = grid.cell(
    fill: color.mix((palette.first(), point.y * 100%), (white, (1 - point.y) * 100%)),
    text(fill: if point.y > 0.65 { white } else { ink }, weight: if point.is_ringed { "black" } else { "regular" },
      if point.is_ringed { underline(point.text) } else { point.text }),
  )
  grid(
    columns: (auto, ..panel.traces.map(_ => 1fr)), align: center + horizon, inset: (y: 0.5em), gutter: 0.6pt,
    [], grid.cell(colspan: panel.traces.len(), text(size: 10.5pt, fill: quiet, panel.legend_title)),
    pad(right: 5pt, text(size: 10.5pt, fill: quiet, panel.x_title)), ..panel.traces.map(trace => strong(trace.label)),
    ..for (row, name) in panel.names.enumerate() {
      (strong(name), ..panel.traces.map(trace => cell(trace.points.at(row))))
    },
  )
}

#text(size: 18pt, weight: "bold", plot.title)

#if plot.subtitle != "" { par(text(size: 11.5pt, fill: quiet, plot.subtitle)) }

#for panel in plot.panels {
  block(above: 18pt, width: 100%, {
    par(text(size: 12.5pt, weight: "semibold", panel.title))
    if panel.kind == "cells" { cells(panel) } else {
      legend(panel)
      block(above: 11pt, if panel.kind == "rows" { rows(panel) } else { graph(panel) })
    }
  })
}

#if plot.notes.len() > 0 { block(above: 14pt, text(size: 9pt, fill: quiet, plot.notes.join(linebreak()))) }

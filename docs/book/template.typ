// The book's layout. It is a template for pandoc, so it must hold no other dollar signs.
#let navy = rgb("#1d3557")
#let blue = rgb("#2f7ed8")
#let green = rgb("#1a9c76")
#let grey = rgb("#5d6570")
#let rule = rgb("#d9dde3")
#let title = "Credal model averaging"

#set document(title: title, author: "The credalnb maintainers", date: none)
#set page(paper: "a4", margin: (x: 2.4cm, top: 2.7cm, bottom: 2.4cm))
#set text(font: "Libertinus Serif", size: 11pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.62em, spacing: 1.1em)
#show link: set text(fill: rgb("#1c64b8"))

// Headings: a part, a chapter, a section, an exercise, and a hint or a solution.
#show heading: set text(fill: navy, hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 1): it => page(header: none, footer: none, {
  v(26%)
  text(28pt, it.body)
  line(length: 100%, stroke: 1.5pt + navy)
  context {
    let later = query(heading.where(level: 1).after(it.location(), inclusive: false))
    let chapters = heading.where(level: 2).after(it.location())
    if later != () { chapters = chapters.before(later.first().location()) }
    set text(13pt, weight: "regular")
    for chapter in query(chapters) { block(link(chapter.location(), chapter.body)) }
  }
})
#show heading.where(level: 2): it => {
  pagebreak(weak: true)
  block(inset: (top: 1cm), below: 0.8cm, text(22pt, it.body))
}
#show heading.where(level: 3): set text(14pt)
#show heading.where(level: 3): set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 4): set text(11.5pt)
#show heading.where(level: 4): set block(above: 1.6em, below: 0.7em)
#show heading.where(level: 5): set heading(bookmarked: false)

// A line of code has at most 100 characters, and at this size it fits without wrapping.
#show raw: set text(font: "DejaVu Sans Mono")
#show raw.where(block: true): set text(7.2pt)
#show raw.where(block: true): set par(justify: false)
#show raw.where(block: true): set block(width: 100%, inset: 6pt, fill: rgb("#f4f5f7"))
#show raw.where(block: true): it => {
  set block(breakable: it.lines.len() > 16)
  it
}

// Shrink a formula that is wider than the text.
#show math.equation.where(block: true): it => layout(space => {
  let width = measure(it).width
  if width <= space.width { return align(center, it) }
  scale(space.width / width * 100%, reflow: true, box(width: width, it))
})

#show terms.item: it => block(breakable: false)[#strong(it.term) #block(above: 0.6em, inset: (left: 1.5em), it.description)]
#set table(inset: (x: 6pt, y: 4pt), stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.4pt + rule }))
#show table: set text(9.5pt, number-width: "tabular")
#show table: set par(justify: false)
#show table: set align(left)
#show table.cell.where(y: 0): strong

// The boxes that manuscript.py names.
#let tinted(colour, body) = block(
  width: 100%, inset: 9pt, breakable: false,
  fill: colour.lighten(93%), stroke: (left: 2pt + colour), text(10pt, body),
)
#let ruled(colour, body) = block(width: 100%, inset: (left: 7pt, y: 2pt), stroke: (left: 2pt + colour), body)
#let book-goals(body) = tinted(blue, body)
#let book-note(body) = tinted(grey, body)
#let book-sticky(body) = block(sticky: true, width: 100%, body)
#let book-title(body) = block(sticky: true, below: 0.7em, strong(body))
#let book-proof(body) = ruled(green, text(10pt, body))
#let book-source(body) = {
  show par: it => block(sticky: true, below: 0.5em, text(9pt, fill: grey, it.body))
  body
}
#let book-output(body) = {
  show raw.where(block: true): set block(fill: none, inset: (y: 2pt, x: 0pt))
  block(above: 0.6em, ruled(rule, body))
}
#let book-figure(body) = block(width: 100%, breakable: false, inset: (x: 13%, y: 4pt), {
  set image(width: 100%)
  set par(justify: false, spacing: 0.7em)
  align(center, text(10pt, body))
})
#let book-caption(body) = text(fill: grey, body)
#let book-site(address) = footnote[On the site: #raw(address)]
#let turn-to(name, place) = link(place, context [#name, page #counter(page).at(place).first()])
#let book-hint(place) = text(9.5pt, turn-to("Hint", place)) + h(1.5em)
#let book-solution(place) = text(9.5pt, turn-to("Solution", place))
#let horizontalrule = line(length: 100%, stroke: rule)

#page({
  v(24%)
  text(36pt, weight: "bold", fill: navy, title)
  line(length: 100%, stroke: 2pt + navy)
  text(17pt)[A course on classifiers that say when the data cannot decide]
  v(1fr)
  [The textbook of credalnb $version$, by its maintainers. MIT licence. \
  The methods are those of Corani and Zaffalon (2008), and of Antonucci, Corani and Gabaglio (2012).
  This book is independent of those authors.]
})

#set page(numbering: "1", header: context {
  let started = query(heading.where(level: 2)).filter(it => it.location().page() <= here().page())
  if started != () and started.last().location().page() < here().page() {
    align(right, text(9pt, fill: grey, started.last().body))
  }
})

#{
  block(below: 0.8cm, text(22pt, weight: "bold", fill: navy)[Contents])
  show outline.entry.where(level: 1): set block(above: 1.1em)
  show outline.entry.where(level: 1): strong
  set outline.entry(fill: repeat(gap: 0.4em)[.])
  show link: set text(fill: black)
  outline(title: none, depth: 2, indent: 1em)
}

$body$

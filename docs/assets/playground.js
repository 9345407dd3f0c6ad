// Draw the numbers that the package computed when the site was built (PLAYGROUND).
const control = (name) => document.getElementById(`play-${name}`);
const chosenTable = () => PLAYGROUND.tables[control("table").value];
const percent = (p) => `${(100 * p).toFixed(1)}%`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function bar(name, [low, flat, high], className = "") {
  const track = element("span", "track");
  track.style.cssText = `--low:${low};--flat:${flat};--high:${high}`;
  const range = low === high ? percent(low) : `${percent(low)} to ${percent(high)}`;
  return element("li", className, element("span", "name", name), element("span", "value", range), track);
}

function showSlider(name, text) {
  control(name).setAttribute("aria-valuetext", text);
  control(`${name}-value`).textContent = text;
}

function chosenRow() {
  const cells = [...control("row").querySelectorAll("select")].map((menu) => menu.value);
  return chosenTable().rows.findIndex((row) => row.every((cell, i) => cell === cells[i]));
}

function explain(classes, beatenBy) {
  const names = (indices) => indices.map((c) => classes[c]).join(" and ");
  const dropped = beatenBy.flatMap((winners, c) =>
    winners.length ? [`“${classes[c]}” is less probable than “${names(winners.slice(0, 1))}” under every prior.`] : [],
  );
  const several = classes.length - dropped.length > 1;
  return [...dropped, several ? "No class in the set beats another under every prior." : ""].join(" ");
}

function draw() {
  const { classes, features, sizes, views } = chosenTable();
  const [size, epsilon, row] = [control("size").value, control("epsilon").value, chosenRow()];
  const view = views[size][epsilon];
  const beatenBy = view.beaten_by[row];
  const kept = classes.filter((_, c) => !beatenBy[c].length);

  showSlider("epsilon", String(PLAYGROUND.epsilons[epsilon]));
  showSlider("size", `${sizes[size]} rows`);
  control("set").textContent = `{${kept.join(", ")}}`;
  control("why").textContent = explain(classes, beatenBy);
  control("result").classList.toggle("undecided", kept.length > 1);
  control("classes").replaceChildren(
    ...classes.map((name, c) => bar(name, view.classes[row][c], kept.includes(name) ? "" : "dropped")),
  );
  control("links").replaceChildren(...features.map((name, i) => bar(name, view.links[i])));
}

function startTable() {
  const { features, rows, sizes, start } = chosenTable();
  const menus = features.map((name, i) => {
    const states = [...new Set(rows.map((row) => row[i]))];
    const menu = element("select", "", ...states.map((state) => new Option(state)));
    menu.value = rows[start.row][i];
    return element("label", "", name, menu);
  });
  control("row").replaceChildren(...menus);
  Object.assign(control("size"), { max: sizes.length - 1, value: start.size });
  Object.assign(control("epsilon"), { max: PLAYGROUND.epsilons.length - 1, value: start.epsilon });
  draw();
}

control("table").append(...PLAYGROUND.tables.map(({ name }, index) => new Option(name, index)));
control("controls").addEventListener("input", ({ target }) => (target === control("table") ? startTable() : draw()));
startTable();

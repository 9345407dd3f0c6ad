// Make a figure move. credalnb/course/sliders.py has computed every frame; this only shows one.
for (const figure of document.querySelectorAll("figure[data-moves]")) {
  const { sliders, frames, size, panels } = JSON.parse(figure.dataset.moves);
  const reading = figure.querySelector(".reading");

  // The still has one frame drawn in. Take it out, and lay a sheet for the frames on top.
  const stage = document.createElement("div");
  stage.className = "stage";
  stage.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}" aria-hidden="true"><g></g></svg>`;
  const sheet = stage.firstChild;
  for (const image of figure.querySelectorAll("img")) {
    const [header, data] = image.src.split(",");
    image.src = `${header},${btoa(atob(data).replace(/<g id="frame">.*?<\/g>/, ""))}`;
    stage.prepend(image);
  }

  const controls = document.createElement("div");
  controls.className = "sliders";
  const inputs = sliders.map(({ label, values, start }) => {
    const row = controls.appendChild(document.createElement("label"));
    row.innerHTML = `<span></span><input type="range" max="${values.length - 1}" value="${start}"><span aria-hidden="true"></span>`;
    row.firstChild.textContent = label;
    return row.querySelector("input");
  });
  figure.prepend(stage, controls);
  reading.setAttribute("aria-live", "polite");

  const show = () => {
    let index = 0;
    sliders.forEach(({ values }, i) => {
      const input = inputs[i];
      index = index * values.length + input.valueAsNumber;
      input.nextSibling.textContent = values[input.valueAsNumber];
      input.setAttribute("aria-valuetext", values[input.valueAsNumber]);
    });
    sheet.firstChild.innerHTML = frames[index].marks;
    reading.textContent = frames[index].sentence;
  };
  controls.addEventListener("input", show);
  show();

  // Dragging in a panel moves each slider that lies along an axis to its nearest value.
  if (!sliders.some((slider) => slider.along)) continue;
  const [width, height] = size;
  panels.forEach(([[left, bottom], [right, top]], panel) => {
    const pad = stage.appendChild(document.createElement("div"));
    const edges = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    pad.className = "pad";
    pad.style.inset = edges.map((share) => `${100 * share}%`).join(" ");
    const drag = (event) => {
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());
      sliders.forEach(({ along, places }, i) => {
        if (!along) return;
        const distances = places[panel].map((place) => Math.abs(place - point[along]));
        inputs[i].value = distances.indexOf(Math.min(...distances));
      });
      show();
    };
    pad.addEventListener("pointerdown", (event) => {
      pad.setPointerCapture(event.pointerId);
      drag(event);
    });
    pad.addEventListener("pointermove", (event) => pad.hasPointerCapture(event.pointerId) && drag(event));
  });
}

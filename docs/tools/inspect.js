() => {
  const faults = [];
  const article = document.querySelector("article");
  const all = (selector) => [...article.querySelectorAll(selector)];
  all("details").forEach((fold) => (fold.open = true));

  for (const error of all("[data-mjx-error]")) faults.push(`bad TeX: ${error.dataset.mjxError}`);
  for (const image of all("img")) {
    if (!image.alt.trim()) faults.push(`no alt text: ${image.src.slice(0, 60)}`);
    if (!image.naturalWidth) faults.push(`broken image: ${image.src.slice(0, 60)}`);
  }

  const prose = document.querySelector(".md-main").cloneNode(true); // with the table of contents
  prose.querySelectorAll("pre, code, script, style, mjx-container").forEach((part) => part.remove());
  const unrendered = /.{0,30}(\\[a-zA-Z]{2,}|\\[([]|\$\$|\$[^$\s][^$]*\$|^\s*(!!!|\?\?\?|:::) |\]\(\S+\)|\| *:?--).{0,30}/gm;
  for (const text of prose.textContent.match(unrendered) ?? []) faults.push(`raw TeX or Markdown: ${text}`);

  const excess = document.documentElement.scrollWidth - document.documentElement.clientWidth;
  if (excess > 0) faults.push(`the page scrolls sideways by ${excess} pixels`);
  return faults;
}

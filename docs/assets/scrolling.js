// A phone hides its scroll bars, and half a formula can look like a whole one. So whatever has
// more to its right fades out there, and gets a sign below it.
addEventListener("load", async () => {
  await window.MathJax?.startup.promise;
  const SCROLLERS = 'mjx-container:is([display="true"], .long), .md-typeset__scrollwrap, pre > code';
  const signs = new Map();

  const update = (box) => {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-to-the-right", hidden - box.scrollLeft > 2);
    if (hidden > 2 && !signs.has(box)) {
      const sign = Object.assign(document.createElement("span"), { className: "scroll-sign" });
      signs.set(box, sign);
      box.after(sign);
    }
    if (signs.has(box)) signs.get(box).hidden = hidden <= 2;
  };

  // A box also changes its size when the fold around it opens.
  const observer = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => update(target))));
  for (const box of document.querySelector("article").querySelectorAll(SCROLLERS)) {
    observer.observe(box);
    box.addEventListener("scroll", () => update(box), { passive: true });
  }
});

// The theme unfolds everything for printing. Note what the reader unfolded: site.css prints only that.
document.addEventListener("click", ({ target }) => {
  const fold = target.closest("summary")?.parentElement;
  fold?.classList.toggle("unfolded", !fold.open);
});

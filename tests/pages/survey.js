// Runs in the page: unfolds everything, and reports what a reader would then see.
async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const sources = (images) => images.map((image) => image.src.slice(-80));

  for (const fold of all("details")) fold.open = true;
  for (const fold of all(".toggle-hidden")) fold.classList.remove("toggle-hidden");
  await window.MathJax?.startup?.promise;
  await Promise.allSettled(all("img").map((image) => image.decode()));
  await document.fonts.ready;

  const prose = document.body.cloneNode(true);
  for (const literal of prose.querySelectorAll("pre, code, .sig, script, style, mjx-container")) {
    literal.remove();
  }

  return {
    prose: prose.textContent,
    // MathJax draws a command that it does not know in red, and carries on.
    badMaths: texts("mjx-container:has([data-mjx-error], [data-mml-node=mtext][fill=red])"),
    unresolved: texts(".problematic, .system-message"),
    brokenImages: sources(all("img").filter((image) => !image.naturalWidth)),
    // Given no alt text, Sphinx fills in the file's name.
    undescribedImages: sources(all("img").filter((image) => /^\s*$|\.(png|svg|jpe?g|gif)$/.test(image.alt))),
    links: all("a[href]").map((link) => new URL(link.getAttribute("href"), location).href),
  };
}

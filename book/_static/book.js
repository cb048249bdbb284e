// CSS cannot see how long a cell's text is, and browsers squeeze sentences and numbers alike.
document.addEventListener("DOMContentLoaded", () => {
  for (const cell of document.querySelectorAll(".bd-article td")) {
    const text = cell.textContent.trim();
    if (text.length > 40) cell.classList.add("long");
    else if (text.length <= 26 && !/[a-z]{3,}.* .*[a-z]{3}/i.test(text)) cell.classList.add("short");
  }
});

// The search fetches an excerpt for each hit, which a page opened from disk may not do.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// From disk, a link to a notebook shows its JSON, and fetching it is forbidden. So the
// build wraps each source in a script that calls saveFile, and the button loads that.
function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".btn-download-source-button");
  if (!button) return;
  event.preventDefault();
  document.head.append(Object.assign(document.createElement("script"), { src: `${button.href}.js` }));
});

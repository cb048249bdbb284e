// CSS cannot see how long a cell's text is, and browsers squeeze sentences and numbers alike.
document.addEventListener("DOMContentLoaded", () => {
  for (const cell of document.querySelectorAll(".bd-article td")) {
    const text = cell.textContent.trim();
    if (text.length > 40) cell.classList.add("long");
    else if (text.length <= 26 && !/[a-z]{3,}.* .*[a-z]{3}/i.test(text)) cell.classList.add("short");
  }
});

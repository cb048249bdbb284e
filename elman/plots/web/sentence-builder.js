// A prefix is the numbers of its words, joined by spaces. Shares are in thousandths.
Explorer.define("sentence-builder", "Build a sentence", ({ words, colours, prefixes }) => {
  const { make, set, number } = Explorer;
  const path = [""];
  const percent = (share) => `${(share / 10).toFixed(1)}%`;

  // A word carries the sentence on if it can, and otherwise may open the next one.
  function after(word) {
    const key = path.at(-1);
    const longer = `${key} ${word}`.trim();
    if (longer in prefixes) return longer;
    return prefixes[key].whole && word in prefixes ? `${word}` : null;
  }

  function go(key) {
    if (key === null || (key === "" && path.at(-1) === "")) return;
    path.push(key);
    draw();
  }

  function undo() {
    if (path.length > 1) path.pop();
    draw();
  }

  // Among the words that the grammar allows, in proportion to the network's outputs.
  function roll() {
    const shares = prefixes[path.at(-1)].network.map((share, word) => (after(word) ? share + 1e-9 : 0));
    let left = Math.random() * shares.reduce((a, b) => a + b);
    go(after(shares.findIndex((share) => (left -= share) < 0)));
  }

  const sentence = make("div", { class: "sentence" });
  const facts = make("div", { class: "facts" });
  const scale = make("span");
  const back = make("button", { onclick: undo }, "Undo");
  const again = make("button", { onclick: () => go("") }, "Clear");
  const tiles = words.map((text, word) =>
    make(
      "button",
      { class: "word", hue: colours[word], onclick: () => go(after(word)) },
      make("bdi", { class: "hued", title: text }, text),
      make("span", { class: "bars hued" }, make("span", { class: "network" }), make("span", { class: "grammar" })),
      make("span", { class: "shares" }, make("b"), make("span")),
    ),
  );

  function draw() {
    const key = path.at(-1);
    const { network, grammar, cosine, heard, whole } = prefixes[key];
    const full = Math.ceil(Math.max(1, ...network, ...grammar) / 100) * 100;
    const chosen = key ? key.split(" ") : [];
    const goesOn = words.some((_, word) => `${key} ${word}` in prefixes);

    sentence.replaceChildren(
      ...chosen.flatMap((word) => [make("bdi", { class: "hued", hue: colours[word] }, words[word]), " "]),
      make("span", { class: "gap" }, key ? "…" : "Choose a first word"),
    );
    facts.textContent = [
      key && (heard ? `Began ${number(heard)} of the training sentences.` : "Never heard in training."),
      whole && (goesOn ? "It may end here." : "It ends here, so the next word opens a new one."),
      `Cosine ${cosine.toFixed(2)}.`,
    ].filter(Boolean).join(" ");
    scale.textContent = `Full bar: ${full / 10}%`;
    set(back, { "aria-disabled": path.length === 1 });
    set(again, { "aria-disabled": !key });

    tiles.forEach((tile, word) => {
      const [, bars, shares] = tile.children;
      const allowed = after(word) !== null;
      [network[word], grammar[word]].forEach((share, which) => {
        bars.children[which].style.width = `${(100 * share) / full}%`;
        shares.children[which].textContent = which && !allowed ? "–" : percent(share);
      });
      // Not `disabled`, which would take the keyboard's focus from the word just chosen.
      set(tile, {
        "aria-disabled": !allowed,
        tabindex: allowed ? 0 : -1,
        "aria-label": `${words[word]}: network ${percent(network[word])}, grammar ${percent(grammar[word])}`,
      });
    });
  }

  draw();
  return [
    make("div", { role: "status" }, sentence, facts),
    make("div", { class: "controls" }, make("button", { onclick: roll }, "Network picks"), back, again),
    make(
      "div",
      { class: "key" },
      make("b", {}, make("span", { class: "network" }), "Network"),
      make("span", {}, make("span", { class: "grammar" }), "Grammar"),
      scale,
    ),
    make("div", { class: "words" }, ...tiles),
  ];
});

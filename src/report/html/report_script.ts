/**
 * The filters, and which findings are unfolded. All of it is kept in the address, as in
 * `#finding-SEC-01&q=src/api/&severity=HIGH`, and the page is drawn from that alone. Without scripts the filters stay
 * hidden, and the whole report can still be read.
 */
export const REPORT_SCRIPT = `
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const filters = document.querySelector(".filters");
const search = filters?.querySelector("input");
const moreFilters = document.getElementById("more-filters");
const clearFilters = document.querySelector("#shown button");
const cards = all(".group .finding");
const texts = new Map(cards.map((card) =>
  [card, all(".searched", card).map((part) => part.textContent).join(" ").toLowerCase()]
));
const paths = new Map(cards.map((card) => [card, card.dataset.path.toLowerCase()]));
const FILTERS = ["q", "severity", "category", "standing"];

function linkedCard(state) {
  return cards.find((card) => state.has(card.id));
}

/** A word with a slash is a path: from the top if any finding's path starts so, or else from any folder. */
function matcherOf(word) {
  if (!word.includes("/")) return (card) => texts.get(card).includes(word);
  const path = word.replace(/^\\.?\\//, "").replace(/:[\\d-]*$/, "");
  if (cards.some((card) => paths.get(card).startsWith(path))) return (card) => paths.get(card).startsWith(path);
  return (card) => paths.get(card).includes("/" + path);
}

function isOpenByDefault(card, state) {
  return state.has("all") ? state.get("all") === "open" : "open" in card.dataset;
}

function drawFilters(state) {
  if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
  for (const select of all("select", filters)) select.value = state.get(select.name) ?? "";
  for (const button of all("[aria-pressed]", filters)) {
    button.setAttribute("aria-pressed", state.has("severity", button.value));
  }
  if (FILTERS.some((name) => name !== "q" && state.has(name))) moreFilters.setAttribute("aria-expanded", true);
  clearFilters.hidden = !FILTERS.some((name) => state.has(name));
  document.getElementById("expand").textContent = state.get("all") === "open" ? "Collapse all" : "Expand all";
}

function draw(state) {
  drawFilters(state);
  const matchers = search.value.toLowerCase().split(/\\s+/).map(matcherOf);
  for (const name of ["severity", "category", "standing"]) {
    if (state.has(name)) matchers.push((card) => state.has(name, card.dataset[name]));
  }
  for (const card of cards) {
    card.hidden = !matchers.every((matches) => matches(card));
    card.open = state.has(card.id) || isOpenByDefault(card, state) !== state.has("toggled", card.id);
  }
  for (const link of all(".overview a")) link.closest("tr").hidden = document.getElementById(link.dataset.finding).hidden;
  for (const list of all(".group, .overview")) list.hidden = !list.querySelector(":is(.finding, tbody tr):not([hidden])");
  for (const group of all("details.group")) {
    if (FILTERS.some((name) => state.has(name)) || group.querySelector(".finding[open]")) group.open = true;
  }
  drawCounts();
}

function drawCounts() {
  const countOf = (some) => {
    const shown = some.filter((card) => !card.hidden).length;
    return shown < some.length ? shown + " of " + some.length : String(shown);
  };
  for (const group of all(".group")) group.querySelector("h3 span").textContent = countOf(all(".finding", group));
  const isCut = cards.some((card) => card.hidden);
  document.querySelector("[role=status]").textContent = isCut ? "Showing " + countOf(cards) + " findings." : "";
}

/** The card that the address names is open. When another takes its place, it stays open as a toggled one. */
function setOpen(state, card, open) {
  const linked = linkedCard(state);
  if (linked && (open || linked === card)) {
    state.delete(linked.id);
    if (!isOpenByDefault(linked, state)) state.append("toggled", linked.id);
  }
  state.delete("toggled", card.id);
  if (open) state.set(card.id, "");
  else if (isOpenByDefault(card, state)) state.append("toggled", card.id);
}

function followLink(event) {
  const link = event.target.closest("a[data-finding]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const card = document.getElementById(link.dataset.finding);
  changeState((state) => {
    if (card.hidden) for (const name of FILTERS) state.delete(name);
    setOpen(state, card, true);
  });
  card.scrollIntoView();
  card.querySelector("summary").focus({ preventScroll: true });
}

function listen() {
  search.addEventListener("input", () => changeState((state) => setOrDelete(state, "q", search.value), search));
  for (const select of all("select", filters)) {
    select.addEventListener("change", () => changeState((state) => setOrDelete(state, select.name, select.value)));
  }
  for (const button of all("[aria-pressed]", filters)) {
    button.addEventListener("click", () => changeState((state) => {
      if (state.has("severity", button.value)) state.delete("severity", button.value);
      else state.append("severity", button.value);
    }));
  }
  moreFilters.addEventListener("click", () => {
    moreFilters.setAttribute("aria-expanded", moreFilters.getAttribute("aria-expanded") !== "true");
  });
  clearFilters.addEventListener("click", () => {
    changeState((state) => FILTERS.forEach((name) => state.delete(name)));
    filters.querySelector("[aria-pressed]").focus();
  });
  document.getElementById("expand").addEventListener("click", () => changeState((state) => {
    state.set("all", state.get("all") === "open" ? "closed" : "open");
    state.delete("toggled");
    state.delete(linkedCard(state)?.id);
  }));
  for (const card of cards) {
    card.querySelector("summary").addEventListener("click", (event) => {
      event.preventDefault();
      changeState((state) => setOpen(state, card, !card.open));
    });
  }
  addEventListener("click", followLink);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    search.focus();
  });
}

if (filters) {
  filters.hidden = false;
  listen();
  drawFromAddress(draw, (state) => linkedCard(state)?.scrollIntoView());
}
`;

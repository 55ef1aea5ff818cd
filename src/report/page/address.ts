/**
 * For a page whose state is the part of its address after `#`, so that a link, a reload and Back all restore it. Only
 * that part may change on a page that was opened from a file.
 */
export const ADDRESS_SCRIPT = `
let drawPage;
let lastTypedIn;

function readState() {
  return new URLSearchParams(location.hash.slice(1));
}

function setOrDelete(state, name, value) {
  if (value) state.set(name, value);
  else state.delete(name);
}

/** Each change is a step for Back, but all that is typed into one field is one step. */
function changeState(change, typedIn) {
  const state = readState();
  change(state);
  const hash = String(state).replace(/=(?=&|$)/g, "").replaceAll("%2F", "/");
  if (hash !== location.hash.slice(1)) {
    history[typedIn && typedIn === lastTypedIn ? "replaceState" : "pushState"](null, "", "#" + hash);
  }
  lastTypedIn = typedIn;
  return drawPage(state);
}

/** \`reveal\` scrolls to what the address names, whether it opens the page or is pasted into an open one. */
function drawFromAddress(draw, reveal) {
  const arrive = async () => {
    lastTypedIn = undefined;
    await draw(readState());
    reveal(readState());
  };
  drawPage = draw;
  addEventListener("hashchange", arrive);
  arrive();
}
`;

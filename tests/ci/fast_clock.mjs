// Makes this thread's time run a thousand times as fast, so that a test need not sit through pauses between requests.
const SPEED = 1_000;
const [realNow, realTimeout] = [Date.now, globalThis.setTimeout];
const start = realNow();

Date.now = () => start + (realNow() - start) * SPEED;
globalThis.setTimeout = (action, ms = 0, ...args) => realTimeout(action, ms / SPEED, ...args);

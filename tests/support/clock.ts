/** Runs `action` with this process's clock stopped at `time`, so that no test has to wait for one. */
export async function atTime(time, action) {
  const RealDate = Date;
  const now = RealDate.parse(time);
  globalThis.Date = class extends RealDate {
    constructor(...args) {
      super(...args.length > 0 ? args : [now]);
    }
    static now = () => now;
  };
  try {
    return await action();
  } finally {
    globalThis.Date = RealDate;
  }
}

// The page's half of `SiteClock` in `site_tickets.py`. It moves a tablet's clocks on, and sends or
// overhears commands on the page's own connection.

async (began) => {
  const { src } = document.querySelector("script[src$='-ticket.js']");
  const { connection } = await import(src);
  /** A room takes a longer jump of its clock for an outage. */
  const STEP_MS = 3000;
  /** The room refuses this, but only once it has looked at the clock. */
  const WAKE = { do: "cant-play", person: 0, turn: 0 };
  const worker = new BroadcastChannel("clock");
  const [send, realNow] = [connection.send.bind(connection), performance.now.bind(performance)];
  const pause = () => new Promise((resolve) => setTimeout(resolve, 10));
  const tell = (wall) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(wall);
    });
  let [at, skipped] = [(await tell(null)) - began, 0];
  performance.now = () => realNow() + skipped;

  /** It has a line of its own, since the page would take six times as long and draw each answer. */
  async function wake() {
    let body = JSON.stringify({ id: crypto.randomUUID().slice(-12), ask: WAKE });
    for (; ; body = "") {
      const answer = await fetch("poll?screen=player&line=clock", { method: "POST", body });
      const [reply] = (await answer.json()).answers ?? [];
      if (reply) return reply.refused === "busy" && pause().then(wake);
    }
  }

  /** The room has not yet seen the last step, so that a command can be the first thing then. */
  async function moveTo(end) {
    while (connection.unanswered.size) await pause();
    while (at < end) {
      const step = Math.min(STEP_MS, end - at);
      await tell(began + (at += step));
      skipped += step;
      connection.receivedAt += step;
      if (at < end) await wake();
    }
  }

  const overheard = [];
  connection.send = async (ask) => {
    const [sentAt, reply] = [at, await send(ask)];
    if (!reply.refused) overheard.push([sentAt, ask]);
    return reply;
  };

  window.tablet = {
    async play(steps) {
      for (const [end, ask] of steps) {
        await moveTo(end);
        const { refused } = (await (ask ? send(ask) : wake())) || {};
        if (refused) throw new Error(`${refused} at ${end} ms: ${JSON.stringify(ask)}`);
      }
    },
    async overheard() {
      await moveTo(at);
      return overheard;
    },
    skip: (ms) => void (skipped += ms),
  };
  while (!connection.view) await pause();
};

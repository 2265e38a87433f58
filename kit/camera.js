// The browser's half of `camera.py`: it replaces `getUserMedia` with a canvas that plays a film.

(() => {
  if (!navigator.mediaDevices) return;
  const [WIDTH, HEIGHT] = [1280, 720];
  const tracks = new Map();
  const running = () => [...tracks.keys()].filter((it) => it.readyState === "live");
  let film = { stills: [], turns: [] };
  let loads = 0;

  async function load(state) {
    const number = ++loads;
    const bytes = (text) => Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
    const decoded = state.stills.map((it) => createImageBitmap(new Blob([bytes(it)])));
    const stills = await Promise.all(decoded);
    if (number === loads) film = { stills, turns: state.turns, began: performance.now() };
  }

  /** The still that is on the screen at `ms`, and for how long it has been. */
  function turnAt(ms) {
    const length = film.turns.reduce((all, [, lasts]) => all + lasts, 0);
    let since = (ms + length) % length;
    for (const [still, lasts] of film.turns) {
      if (since < lasts) return { still: film.stills[still], since };
      since -= lasts;
    }
    return turnAt(0);
  }

  function draw(drawing, exposureMs) {
    drawing.globalAlpha = 1;
    drawing.fillStyle = "#777";
    drawing.fillRect(0, 0, WIDTH, HEIGHT);
    if (!film.turns.length) return;
    const ms = performance.now() - film.began;
    const shake = [5 * Math.sin(ms / 170), 4 * Math.sin(ms / 110)].map(Math.round);
    const { still, since } = turnAt(ms);
    drawing.drawImage(still, ...shake);
    if (since >= exposureMs) return;
    drawing.globalAlpha = 1 - since / exposureMs;
    drawing.drawImage(turnAt(ms - exposureMs).still, ...shake);
  }

  navigator.mediaDevices.getUserMedia = async ({ video }) => {
    const state = await fakeCameraState();
    if (state.fault) throw new DOMException("The fake camera refuses.", state.fault);
    const wanted = video.deviceId?.exact ?? video.facingMode;
    if (video.deviceId && !state.facing.includes(wanted))
      throw new DOMException("There is no such camera.", "OverconstrainedError");
    const facing = state.facing.includes(wanted) ? wanted : state.facing[0];
    await load(state);
    const canvas = Object.assign(document.createElement("canvas"), {
      width: WIDTH,
      height: HEIGHT,
    });
    const drawing = canvas.getContext("2d", { alpha: false });
    const stream = canvas.captureStream();
    const [track] = stream.getVideoTracks();
    track.getSettings = () => ({ deviceId: facing, facingMode: facing });
    tracks.set(track, facing);
    const timer = setInterval(() => {
      if (track.readyState === "live") draw(drawing, state.exposureMs);
      else clearInterval(timer);
    }, 1000 / state.fps);
    return stream;
  };

  navigator.mediaDevices.enumerateDevices = async () =>
    (await fakeCameraState()).facing.map((deviceId) => ({ kind: "videoinput", deviceId }));

  window.fakeCamera = {
    refresh: async () => void (loads && (await load(await fakeCameraState()))),
    running: () => running().map((it) => tracks.get(it)),
    began: () => film.began,
    unplug: () => running().forEach((it) => it.dispatchEvent(new Event("ended"))),
  };
})();

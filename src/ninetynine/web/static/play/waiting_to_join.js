// Runs on a page where a child waits for her lesson to start, or for her teacher to let her in. It
// fetches the page again for as long as the server answers with `Retry-After`, and then moves on.

async function askAgain() {
  const response = await fetch(location.href).catch(() => null);
  const seconds = Number(response?.headers.get("retry-after"));
  const isGone = response?.status === 404 || response?.status === 410;
  // If the room or link has gone, loading the page shows why. Other failures are tried again.
  if (response && (isGone || (response.ok && !seconds) || response.redirected))
    location.replace(response.url);
  else setTimeout(askAgain, 1000 * (seconds || 3));
}

setTimeout(askAgain, 1000);

// A page that waits for a lesson to start, or for its teacher: go in as soon as that happens.

async function askAgain() {
  const response = await fetch(location.href).catch(() => null);
  const seconds = Number(response?.headers.get("retry-after"));
  const isGone = response?.status === 404 || response?.status === 410;
  if (response && (isGone || (response.ok && !seconds) || response.redirected))
    location.replace(response.url);
  else setTimeout(askAgain, 1000 * (seconds || 3));
}

setTimeout(askAgain, 1000);

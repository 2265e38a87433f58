// A class link or a card, before the lesson has started: go in as soon as it does.

setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  if (response?.ok && !response.headers.has("retry-after")) location.replace(response.url);
}, 3000);

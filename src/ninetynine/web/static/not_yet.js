// A class link or a card, before the lesson has started: go in as soon as it does.

setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  if (response?.redirected) location.replace(response.url);
}, 3000);

// Runs the form for a run sheet, which is a workshop's list of steps. It hides the fields about
// play in any step in which no cards are played. The kind "practice" is the warm-up round.

for (const step of document.querySelectorAll(".step")) {
  const kind = /** @type {HTMLSelectElement} */ (step.querySelector("select"));
  const show = () => step.classList.toggle("unplayed", !["practice", "play"].includes(kind.value));
  kind.addEventListener("change", show);
  show();
}

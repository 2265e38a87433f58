// A step shows the fields of play only if it is played.

for (const step of document.querySelectorAll(".step")) {
  const kind = /** @type {HTMLSelectElement} */ (step.querySelector("select"));
  const show = () => step.classList.toggle("unplayed", !["practice", "play"].includes(kind.value));
  kind.addEventListener("change", show);
  show();
}

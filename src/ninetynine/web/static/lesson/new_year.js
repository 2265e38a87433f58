// Runs the page on which a teacher carries pupils into another class. It shows only the fields that
// apply to where they go, and makes the buttons that answer for every pupil at once.

const to = document.getElementById("to");
if (to instanceof HTMLSelectElement) {
  const showWhatApplies = () => {
    const [kind = ""] = to.value.split("-");
    /** @type {NodeListOf<HTMLElement>} */
    const parts = document.querySelectorAll("[data-for]");
    for (const part of parts) {
      part.hidden = !part.dataset.for?.split(" ").includes(kind);
      part.querySelector("[name=name]")?.toggleAttribute("required", !part.hidden);
    }
  };
  to.addEventListener("change", showWhatApplies);
  // Back may restore the list's choice after this script has run.
  addEventListener("pageshow", showWhatApplies);
  showWhatApplies();
}

for (const button of document.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    /** @type {NodeListOf<HTMLInputElement>} */
    const boxes = document.querySelectorAll(".ticks input");
    for (const box of boxes) box.checked = button.getAttribute("data-tick") === "all";
  });
}

document.getElementById("all-same")?.addEventListener("click", () => {
  // A list has "Choose", the pupils whom she may be, and "A different child". Namesakes stay open.
  for (const list of document.querySelectorAll("select"))
    if (list.length === 3 && !list.value) list.selectedIndex = 1;
});

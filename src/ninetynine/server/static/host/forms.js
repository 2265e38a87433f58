// What plain host pages need beyond HTML: asking before an erasure, and printing.

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.getAttribute("data-confirm") ?? "")) event.preventDefault();
  });
}

document.getElementById("print")?.addEventListener("click", () => print());

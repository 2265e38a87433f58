// The first script of the site, which is the version of Ninety-Nine that runs wholly in one
// browser. It loads `shell.js` if this browser can run the site, and otherwise says why not. It is
// written in old JavaScript, so that even the oldest browser can show that message.

(function () {
  // This WebAssembly module catches an exception and takes an `externref`. Python needs both
  // features.
  var NEWER_WASM = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11,
    11,
  ];

  function whyNot() {
    if (window.top !== window) return "Open Ninety-Nine in a tab of its own.";
    if (location.protocol === "file:" || window.isSecureContext === false)
      return "These files must come from an address that begins with https://.";
    var isNewEnough =
      "WebAssembly" in window &&
      "DecompressionStream" in window &&
      "locks" in navigator &&
      WebAssembly.validate(new Uint8Array(NEWER_WASM));
    if (!isNewEnough)
      return (
        "This browser is too old for the site, or is in a mode that forbids it. " +
        "Use a current Chrome, Edge, Firefox or Safari. " +
        "An older one can still join a game that the laptop program hosts."
      );
    if (!("serviceWorker" in navigator))
      return "This window cannot keep the game. Open the site in an ordinary window of your browser.";
    return "";
  }

  /** @param {string} id */
  function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
  }

  var why = whyNot();
  if (why) {
    byId("why").textContent = why;
    byId("trouble").removeAttribute("hidden");
    byId("ways").setAttribute("hidden", "");
    return;
  }
  var shell = document.createElement("script");
  shell.type = "module";
  shell.src = "shell.js";
  document.head.appendChild(shell);
})();

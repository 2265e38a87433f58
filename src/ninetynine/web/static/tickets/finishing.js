// Has Finish, on the page of a ticket's results, first ask whether the teacher has got them. The
// question takes the place of the panel, so that the codes stay in view.

import { byId } from "../shared/dom.js";
import { ignoreDoubleTaps } from "../shared/double_tap.js";

const [panel, finish] = [byId("about-results"), byId("finish")];
const template = /** @type {HTMLTemplateElement} */ (byId("before-finishing"));
const question = /** @type {HTMLElement} */ (template.content.firstElementChild);

finish.onclick = () => {
  panel.replaceWith(question);
  byId("sure").focus();
  if ("atOnce" in byId("hear").dataset) byId("hear").click();
};
question.querySelector("[type=button]")?.addEventListener("click", () => {
  question.replaceWith(panel);
  finish.focus();
});
ignoreDoubleTaps("#finish, .handing-in form [type=button]");

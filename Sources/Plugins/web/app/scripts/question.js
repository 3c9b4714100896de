// When a Pomodoro ends, a pop-up asks whether its activity is finished, whichever tab is open.
import { command } from "./api.js";
import { tell } from "./deeds.js";
import { ask, text } from "./parts.js";
import { tr } from "./text.js";

const ASKED = "asked";

/** It asks once, and never over another dialog or while the user types. The alarm's card has the question too. */
export function askIfFinished(question) {
  const isBusy = document.querySelector("dialog") || document.activeElement.matches("input, textarea");
  if (!question || sessionStorage.getItem(ASKED) === question.id) return;
  sessionStorage.setItem(ASKED, question.id);
  if (isBusy) return;
  const finish = async () => tell(tr("“{0}” is done.", question.name), await command("answer", { alert: question.id, action: "done" }));
  ask({ title: question.title, fields: [text(question.body, "lines")], confirm: tr("Finished"), cancel: tr("Not yet") }, finish);
}

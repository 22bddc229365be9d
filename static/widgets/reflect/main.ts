import {
  type Asked,
  currentAnswer,
  followAnswer,
  hasChanged,
  saveAttempt,
  saveDraft,
  storedAnswer,
} from "../../lib/answers.ts";
import { find } from "../../lib/dom.ts";

export function mount(root: HTMLElement, asked: Asked): void {
  const text = find<HTMLTextAreaElement>(root, "textarea");
  const model = find<HTMLDetailsElement>(root, ".question-solution");
  const status = find(root, ".question-status");

  function show(): void {
    model.open = root.classList.toggle("attempted", currentAnswer(asked) !== undefined);
    find(root, ".question-changed").hidden = !hasChanged(asked);
    status.textContent = "";
  }

  text.addEventListener("input", () => saveDraft(asked, text.value));
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    if (text.value.trim() === "") {
      status.textContent = "Write your own answer first.";
      return;
    }
    saveAttempt(asked, [text.value]);
    show();
    find(model, "summary").focus();
  });
  followAnswer(asked, () => {
    // The student's words stay even if the question has changed.
    text.value = storedAnswer(asked.id)?.last[0] ?? "";
    show();
  });
}

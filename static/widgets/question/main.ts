import { type Asked, currentAnswer, followAnswer, hasChanged, saveAttempt } from "../../lib/answers.ts";
import { find } from "../../lib/dom.ts";
import { lab } from "../../runtime/lab.ts";
import { type Mark, say, showMark } from "./feedback.ts";
import { choiceField, type Field, orderField, typedField } from "./fields.ts";

interface Question extends Asked {
  /** Only the kernel reads the rest of it. */
  key: { kind: string };
}

export function mount(root: HTMLElement, question: Question): void {
  const { key } = question;
  /** Counts what the student has done, so that a mark that comes late is not shown on a newer answer. */
  let turn = 0;
  const field: Field =
    key.kind === "order" ? orderField(root, edited) : key.kind === "typed" ? typedField(root) : choiceField(root);
  const judge = (answer: string[]) => lab.call<Mark>("mark", { key, answer }).catch(() => undefined);

  function edited(said = ""): void {
    turn++;
    say(root, said, false);
  }

  function showProgress(): void {
    const attempted = root.classList.toggle("attempted", currentAnswer(question) !== undefined);
    if (!attempted) find<HTMLDetailsElement>(root, ".question-solution").open = false;
    find(root, ".question-changed").hidden = !hasChanged(question);
  }

  async function mark(answer: string[], isAttempt: boolean): Promise<void> {
    const asked = ++turn;
    if (isAttempt) say(root, "Checking…");
    const mark = await judge(answer);
    if (isAttempt && mark && mark.verdict !== "unread") saveAttempt(question, answer);
    showProgress();
    if (asked !== turn) return;
    if (mark) showMark(root, key.kind, mark, currentAnswer(question));
    else say(root, "This could not be checked, because the lab is not running. Try again.");
  }

  root.addEventListener("input", () => edited());
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    void mark(field.read(), true);
  });
  // The runtime loads while the student thinks.
  root.addEventListener("focusin", () => judge([]), { once: true });
  followAnswer(question, () => {
    const answer = currentAnswer(question)?.last;
    edited();
    field.write(answer ?? []);
    showProgress();
    if (answer) void mark(answer, false);
  });
}

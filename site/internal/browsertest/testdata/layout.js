// Steps through every scenario of every demo on a page, and lists what is wrong with its layout.
self.inspectDemos = async (mostHeight, lastPart) => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const pause = () => new Promise((next) => setTimeout(next));
  const faults = new Set();
  let runs = 0;

  function inspectStep(live, step, fault) {
    const timeline = box(live.querySelector(".timeline"));
    const height = box(all(live, lastPart).at(-1)).bottom - box(live).top;
    if (height > mostHeight) fault(`is ${Math.round(height)} px tall`);
    if (document.documentElement.scrollWidth > innerWidth) fault("is wider than the screen");
    for (const scene of all(live, ".scene")) {
      if (overlap(box(scene), timeline)) fault("has its timeline over a picture");
    }
    for (const label of all(live, ".diagram-value")) {
      // A glyph may stand a little out of its line.
      const cut = label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 3;
      if (cut) fault(`cuts off “${label.textContent}”`);
    }
    for (const label of all(live, ".scene text, .timeline-marks span, .cable")) {
      if (!within(box(label), box(live))) fault(`has “${label.textContent}” outside it`);
    }
    const marks = all(live, ".timeline-marks span");
    if (marks.some((mark, i) => i > 0 && overlap(box(mark), box(marks[i - 1])))) fault("has one label on another");
    for (const now of all(live, ".glyphs .now")) {
      if (!within(box(now), box(now.closest(".glyphs")))) fault(`hides its latest step, ${now.textContent}`);
      const strip = box(now.parentElement);
      const seen = all(now.parentElement, "span").filter((step) => within(box(step), strip));
      const count = Number(getComputedStyle(seen.at(-1), "::before").content.match(/\d+/) ?? 0);
      // A lane that ends sooner than the others stays at its last step.
      const taken = now.closest(".lane").querySelector(".pill").textContent.match(/(\d+) effect/)?.[1] ?? 0;
      if (seen.length + count < taken || seen.length + count > step) fault(`shows ${seen.length} + ${count} steps`);
      if (count > 0 && box(seen.at(-1)).left - strip.left < 24) fault("has no room to count its earlier steps");
    }
  }

  for (const demo of all(document, ".demo")) {
    if (demo.matches(".demo-held")) demo.dispatchEvent(new CustomEvent("demo-release", { detail: {} }));
    const live = demo.querySelector(".live");
    const [slider, forward] = [live.querySelector(".timeline input"), live.querySelector("[aria-label='Step forward']")];
    while (slider.matches(":disabled")) await pause();
    const tabs = all(live, "[aria-label=Scenario] button");
    for (const tab of tabs.length > 0 ? tabs : [all(live, "button").find((each) => each.textContent === "Reset")]) {
      tab.click();
      await pause();
      runs++;
      const fault = (text) => faults.add(`${demo.closest("[id]").id}, ${tab.textContent}: ${text}`);
      const place = () => `${box(forward).left}, ${Math.round(box(forward).top - box(live).top)}`;
      const first = place();
      // With the pictures at the foot of the screen, a timeline that stuck there would cover them.
      live.querySelector(".scene").scrollIntoView({ block: "end" });
      for (let step = 0; step <= Number(slider.max); step++) {
        if (slider.valueAsNumber !== step) fault(`does not reach step ${step}`);
        if (place() !== first) fault(`moves its › from ${first} to ${place()}`);
        inspectStep(live, step, fault);
        forward.click();
      }
    }
  }
  return { runs, faults: [...faults] };
};

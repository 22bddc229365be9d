import { deepEqual, equal, match } from "node:assert/strict";
import { test } from "node:test";
import type { Change } from "../../../static/lib/store.ts";
import { Device, type Page } from "./device.ts";

function changesHeardBy({ store }: Page): Change[] {
  const heard: Change[] = [];
  store.onChange((change) => heard.push(change));
  return heard;
}

/** A page that shows "old", while another has since stored "old and new". */
function stalePage(): [Device, Page] {
  const device = new Device();
  const stale = device.open();
  stale.store.set("note", "a", "old");
  device.open().store.set("note", "a", "old and new");
  return [device, stale];
}

test("records are kept by course, kind and id", () => {
  const device = new Device();
  const { store } = device.open();
  store.set("note", "part/b", "two");
  store.set("note", "a", "one");
  store.set("notes", "a", "another kind");
  device.open("study-2").store.set("note", "a", "another course");
  deepEqual(
    store.list("note").map(({ id, value }) => `${id}: ${value}`),
    ["a: one", "part/b: two"],
  );
  store.remove("note", "a");
  equal(device.get("note", "a"), undefined);
  equal(device.open("study-2").store.get("note", "a"), "another course");
});

for (const event of ["storage", "pageshow", "visibilitychange"] as const) {
  test(`on ${event} a page hears once of what it has missed, and may then change it`, () => {
    const [device, page] = stalePage();
    const heard = changesHeardBy(page);
    page.hear(event);
    page.hear(event);
    deepEqual(heard, [{ kind: "note", id: "a", external: true }]);
    page.store.set("note", "a", "rewritten");
    deepEqual([device.get("note", "a"), device.aside(), page.notices()], ["rewritten", [], ""]);
  });
}

test("a page hears that storage was cleared", () => {
  const [device, page] = stalePage();
  const heard = changesHeardBy(page);
  delete device.items["readback/study/note/a"];
  page.hear("storage");
  deepEqual(heard, [{ kind: "note", id: "a", external: true }]);
});

test("a stale write is set aside, even if the page has just read the record", () => {
  const [device, page] = stalePage();
  const heard = changesHeardBy(page);
  page.store.get("note", "a");
  page.store.set("note", "a", "old!");
  deepEqual([device.get("note", "a"), device.aside()], ["old and new", ["old!"]]);
  deepEqual(heard.at(-1), { kind: "note", id: "a", external: true });
  match(page.notices(), /changed on another page/);
});

test("a stale write that loses nothing is taken", () => {
  const [device, page] = stalePage();
  page.store.set("note", "a", "old and new and more");
  deepEqual([device.get("note", "a"), device.aside(), page.notices()], ["old and new and more", [], ""]);
});

test("a stale page removes nothing", () => {
  const [device, page] = stalePage();
  page.store.remove("note", "a");
  equal(device.get("note", "a"), "old and new");
});

test("what a full storage refuses is kept in the page, and saved once there is room", () => {
  const device = new Device();
  const page = device.open();
  device.isFull = true;
  page.store.set("note", "a", "waiting");
  deepEqual(
    [page.store.get("note", "a"), page.store.isSaved(), device.get("note", "a")],
    ["waiting", false, undefined],
  );
  match(page.notices(), /not being saved/);
  device.isFull = false;
  page.store.set("note", "b", "next");
  deepEqual([device.get("note", "a"), page.store.isSaved(), page.notices()], ["waiting", true, ""]);
});

test("work that waited for room does not erase what was saved meanwhile", () => {
  const device = new Device();
  const page = device.open();
  device.isFull = true;
  page.store.set("note", "a", "waiting");
  device.isFull = false;
  device.open().store.set("note", "a", "meanwhile");
  page.store.set("note", "b", "next");
  equal(device.get("note", "a"), "meanwhile");
  page.hear("storage");
  deepEqual([device.get("note", "a"), device.aside(), page.store.isSaved()], ["meanwhile", ["waiting"], true]);
});

test("a record of a newer format is left untouched", () => {
  const [device, elsewhere] = [new Device(), new Device()];
  const newer = JSON.stringify({ format: 2, kind: "note", id: "a", updated: 1, value: "from the future" });
  device.items["readback/study/note/a"] = newer;
  const page = device.open();
  page.store.set("note", "a", "mine");
  page.store.remove("note", "a");
  elsewhere.open().store.set("note", "a", "theirs");
  deepEqual(device.restore(elsewhere.backup()), { taken: 0, differing: 0 });
  deepEqual(Object.values(device.items), [newer]);
  match(page.notices(), /newer version of this course \(format 2\)/);
});

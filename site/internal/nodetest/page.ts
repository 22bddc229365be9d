// The modules under test. Each page that a test opens gets a copy of its own.

export * as answers from "../../../static/lib/answers.ts";
export * as share from "../../../static/lib/share.ts";
export * as store from "../../../static/lib/store.ts";
export * as work from "../../../static/widgets/exercise/work.ts";
export * as backup from "../../../static/widgets/notebook/backup.ts";

import files from "runtime:base";
import { Runtime } from "./runtime.ts";

export { LabError, type Progress } from "./protocol.ts";
export type { Job } from "./runtime.ts";

/** The kernel with its built-in controllers. */
export const lab = new Runtime(files);

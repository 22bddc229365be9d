// The little of Node that these tests use.

declare module "node:test" {
  export function test(name: string, run: () => unknown): void;
}

declare module "node:assert/strict" {
  export function ok(value: unknown, message?: string): asserts value;
  export function equal(got: unknown, want: unknown, message?: string): void;
  export function deepEqual(got: unknown, want: unknown, message?: string): void;
  export function match(got: string, want: RegExp, message?: string): void;
  export function throws(run: () => unknown, want: RegExp): void;
  export function rejects(result: Promise<unknown>, want: RegExp): Promise<void>;
}

declare module "node:fs" {
  export function readFileSync(path: string, encoding: "utf8"): string;
}

declare module "node:zlib" {
  export function deflateSync(text: string): { toString(encoding: "base64url"): string };
}

/** Unpacks bytes that the build gzipped and wrote in base64. */
export function unpack(base64: string): ReadableStream<Uint8Array> | undefined {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
}

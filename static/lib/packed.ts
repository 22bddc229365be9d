/** Unpacks bytes that the build gzipped and wrote in base64. */
export function unpack(base64: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const unpacker = new DecompressionStream("gzip");
  const writer = unpacker.writable.getWriter();
  // Whoever reads the stream hears of a fault.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  return unpacker.readable;
}

/** Reads packed JSON. A Response would wait its turn behind a layout of the whole page. */
export async function unpackJson<Value>(base64: string): Promise<Value> {
  const reader = unpack(base64).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) json += part.value;
  return JSON.parse(json) as Value;
}

// Bytes as text, for a request or a link.

const FORMAT = "deflate";
/** Base64 is made in pieces, since a function takes only so many arguments. */
const PIECE_BYTES = 0x4000;

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE_BYTES));
  }
  return btoa(text);
}

/** @param {string} text It comes out in the letters that an address takes as they are. */
export async function compress(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream(FORMAT));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} letters It fails if they are cut off or damaged. */
export async function decompress(letters) {
  const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(FORMAT))).text();
}

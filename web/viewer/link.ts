// A pattern within a link: `#1/`, for the version, and then its RLE, gzipped, in base64url.

/** Most programs that carry links take so many characters. */
const MAX_LENGTH = 8000;
/** So many cells are not even tried. */
export const MAX_LINKED_CELLS = 1_000_000n;

export const TOO_LARGE = "The pattern is too large for a link. Save it as a file.";

export async function linkTo(rle: string): Promise<string> {
  const packed = new Blob([rle]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > MAX_LENGTH) throw new Error(TOO_LARGE);
  const code = btoa(String.fromCharCode(...bytes));
  const link = new URL(location.href);
  link.hash = `1/${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return link.href;
}

/** The fragment of a link to any copy of the viewer, if that is what `text` is. */
export function fragmentIn(text: string): string | undefined {
  return /^\s*(?:https?|file):[^\n#]*(#\d+\/\S*)\s*$/i.exec(text)?.[1];
}

/** The bytes of the file in a link's fragment. */
export function contentOf(hash: string): Uint8Array {
  const [, version, code = ""] = /^#(\d+)\/([\w-]*)$/.exec(hash) ?? [];
  if (version && version !== "1") throw new Error("it is from a later version of this page");
  if (!version || code.length % 4 === 1) throw new Error("it is damaged or cut short");
  const text = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

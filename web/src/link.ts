// A link ends in `#VERSION/VIEW/STATE`, where STATE is JSON, compressed with zlib and written in base64url.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";

import { checked, isView, type States, type View } from "./state";

const VERSION = "1";
/** More than any request may hold. */
const MOST_STATE_BYTES = 4 << 20;

export interface Link {
  /** Null is the first screen. */
  view: View | null;
  state?: Partial<States[View]>;
  /** Why the link could not be followed. */
  trouble?: string;
}

export function writeLink(view: View, state?: object): string {
  if (!state) return `#${VERSION}/${view}`;
  const base64 = btoa(strFromU8(zlibSync(strToU8(JSON.stringify(state))), true));
  return `#${VERSION}/${view}/${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function readLink(hash: string): Link {
  const [version = "", view = "", packed] = hash.slice(1).split("/");
  if (version === "") return { view: null };
  if (/^\d+$/.test(version) && Number(version) > Number(VERSION)) {
    return { view: null, trouble: "This link was made by a newer release of grundy, which is needed to open it." };
  }
  const damaged = { view: null, trouble: "This link is damaged, so it cannot be opened. Was all of it copied?" };
  if (version !== VERSION || !isView(view)) return damaged;
  if (packed === undefined) return { view };
  try {
    const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = unzlibSync(bytes, { out: new Uint8Array(MOST_STATE_BYTES) });
    // The library skips the checksum, and a changed character must not open as another game.
    if (adler32(json) !== new DataView(bytes.buffer).getUint32(bytes.length - 4)) return damaged;
    return { view, state: checked(view, JSON.parse(strFromU8(json))) };
  } catch {
    return damaged;
  }
}

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

// Tells a worker to stop. One that is searching reads no messages, and Chromium lets it run on for
// two seconds after `terminate`.
//
// Without special headers a page has no shared memory. There the flag is the URL of an empty blob,
// which a worker can read without pausing, until it is revoked.

/** @typedef {Int32Array | string} Shared */

/** It is up while the work is wanted. */
export class Flag {
  /** @type {Shared} */
  shared = typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)).fill(1) : emptyBlob();

  lower() {
    if (typeof this.shared === "string") URL.revokeObjectURL(this.shared);
    else Atomics.store(this.shared, 0, 0);
  }
}

/** A look at a blob takes a millisecond or so from the search. */
const LOOK_EVERY_MS = 100;
let lookedAt = -Infinity;
/** @type {boolean | undefined} A content security policy may forbid it. */
let readsBlobs;

/** @param {Shared} flag */
export function isUp(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  if (performance.now() < lookedAt + LOOK_EVERY_MS) return true;
  lookedAt = performance.now();
  readsBlobs ??= exists(emptyBlob());
  return !readsBlobs || exists(flag);
}

function emptyBlob() {
  return URL.createObjectURL(new Blob());
}

/** @param {string} url */
function exists(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

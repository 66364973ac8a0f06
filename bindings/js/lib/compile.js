// Compiles the engine as well as this host can.
//
// The network's commonest instruction takes five of an x86 processor's, and its twin in relaxed SIMD
// takes one. They differ only for -32768 times itself, which the network never asks. Not every host
// has the twin, so the file has the plain one, and lists where it stands.

import { compileRelaxed } from "./host.js";

/** `i16x8.relaxed_q15mulr_s`, which is as long as `i16x8.q15mulr_sat_s`. */
const RELAXED = [0xfd, 0x91, 0x02];

/** @param {Uint8Array<ArrayBuffer>} bytes They are changed. */
export async function compile(bytes) {
  const plain = await WebAssembly.compile(bytes);
  const [offsets] = WebAssembly.Module.customSections(plain, "q15mulr");
  for (const offset of new Uint32Array(offsets)) bytes.set(RELAXED, offset);
  return compileRelaxed(bytes).catch(() => plain);
}

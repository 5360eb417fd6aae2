import { decodeBase64 } from '../base/base64.js';
import { MATRIX_KERNELS, type MatrixKernels } from './kernels/matrix.js';

/** What runs the inner loops: WebAssembly with SIMD, or the slower plain JavaScript. */
export type Backend = 'simd' | 'plain';

/** Views of one block of memory. */
export interface Heap {
  /** The memory as single-precision numbers. */
  floats: Float32Array;
  /** The same memory as double-precision numbers. */
  doubles: Float64Array;
  /** The same memory as whole numbers. */
  integers: Int32Array;
}

/** Inner loops, written twice. */
export interface KernelSet<Kernels> {
  /** The WebAssembly module, in base64. */
  binary: string;
  /** The same functions in TypeScript: the module's test oracle and its fallback. */
  plain(heap: Heap): Kernels;
}

/** Memory that kernels work in. It never grows, so its views stay valid, and it needs no freeing. */
export interface Workspace extends Heap {
  /** What runs its kernels. */
  backend: Backend;
  /** The matrix kernels, bound to this memory. */
  matrix: MatrixKernels;
  /** Binds further kernels to this memory. */
  bind<Kernels>(set: KernelSet<Kernels>): Kernels;
}

const PAGE_BYTES = 65536;

const modules = new Map<string, WebAssembly.Module>();
let backend: Backend | undefined;

/**
 * Which code runs the inner loops here. It is `'plain'` where WebAssembly or its SIMD is absent, or
 * where a content security policy lacks `'wasm-unsafe-eval'`. Results agree up to rounding.
 *
 * @example
 * if (numericBackend() === 'plain') console.warn('Training will be slow on this device.');
 */
export function numericBackend(): Backend {
  if (backend) return backend;
  try {
    compile(MATRIX_KERNELS.binary);
    return (backend = 'simd');
  } catch {
    return (backend = 'plain');
  }
}

/** For tests: makes later work use one backend, or with no argument the best there is. */
export function forceBackend(choice?: Backend): void {
  backend = choice;
}

/** A zeroed workspace of at least `length` floats. Pages that are never touched cost nothing. */
export function createWorkspace(length: number): Workspace {
  const pages = Math.ceil((4 * length) / PAGE_BYTES);
  const memory =
    numericBackend() === 'simd'
      ? new WebAssembly.Memory({ initial: pages, maximum: pages })
      : undefined;
  const buffer = memory?.buffer ?? new ArrayBuffer(pages * PAGE_BYTES);
  const heap = {
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
    integers: new Int32Array(buffer),
  };
  const bind = <Kernels>(set: KernelSet<Kernels>): Kernels =>
    memory
      ? (new WebAssembly.Instance(compile(set.binary), { env: { memory } }).exports as Kernels)
      : set.plain(heap);
  return { ...heap, backend: numericBackend(), matrix: bind(MATRIX_KERNELS), bind };
}

/** Places areas of the given sizes one after another, each taking up `padded(size)`. */
export function placeAreas<Name extends string>(
  sizes: Record<Name, number>,
  padded: (size: number) => number,
): { at: Record<Name, number>; length: number } {
  const at = { ...sizes };
  let length = 0;
  for (const name in sizes) {
    at[name] = length;
    length += padded(sizes[name]);
  }
  return { at, length };
}

function compile(binary: string): WebAssembly.Module {
  const module = modules.get(binary) ?? new WebAssembly.Module(decodeBase64(binary));
  modules.set(binary, module);
  return module;
}

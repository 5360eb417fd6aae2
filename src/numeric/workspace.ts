import { decodeBase64 } from '../base/base64.js';
import { HarError } from '../base/error.js';
import probe from './generated/matrix.js';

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

/** Inner loops, written twice. The twins say what each one does. */
interface KernelSet<Kernels> {
  /** The WebAssembly module, in base64. */
  binary: string;
  /** The same functions in TypeScript: the module's test oracle and its fallback. */
  plain(heap: Heap): Kernels;
}

/** Memory that kernels work in. It never grows, so its views stay valid, and it needs no freeing. */
export interface Workspace extends Heap {
  /** What runs its kernels. */
  backend: Backend;
  /** The kernels of a set, working in this memory. */
  bind<Kernels>(set: KernelSet<Kernels>): Kernels;
}

const PAGE_BYTES = 65536;
const HEADROOM_BYTES = 2 ** 28;

const modules = new Map<string, WebAssembly.Module>();
let backend: Backend | undefined;

/**
 * Which code runs the inner loops here. It is `'plain'` where WebAssembly or its SIMD is absent,
 * where a content security policy lacks `'wasm-unsafe-eval'`, and from the moment that WebAssembly
 * is refused memory, as under `ulimit -v`. Results agree up to rounding.
 *
 * @example
 * if (numericBackend() === 'plain') console.warn('Training will be slow on this device.');
 */
export function numericBackend(): Backend {
  if (backend) return backend;
  try {
    compile(probe);
    return (backend = reserveMemory(1) ? 'simd' : 'plain');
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
  const memory = numericBackend() === 'simd' ? reserveMemory(pages) : undefined;
  const buffer = memory?.buffer ?? allocate(pages * PAGE_BYTES);
  const heap = {
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
    integers: new Int32Array(buffer),
  };
  const instantiate = ({ binary, plain }: KernelSet<unknown>): unknown =>
    memory ? new WebAssembly.Instance(compile(binary), { env: { memory } }).exports : plain(heap);
  const bound = new Map<object, unknown>();
  function bind<Kernels>(set: KernelSet<Kernels>): Kernels {
    if (!bound.has(set)) bound.set(set, instantiate(set));
    return bound.get(set) as Kernels;
  }
  return { ...heap, backend: numericBackend(), bind };
}

/**
 * Each memory, however small, reserves some 10 GB of address space. After one refusal all later work
 * is plain: every attempt costs several garbage collections, and the rest of the program needs room.
 */
function reserveMemory(pages: number): WebAssembly.Memory | undefined {
  const held: unknown[] = [];
  try {
    // An empty buffer that could grow holds back address space, lest the memory take the very last.
    held.push(Reflect.construct(ArrayBuffer, [0, { maxByteLength: HEADROOM_BYTES }]));
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    backend = 'plain';
    return undefined;
  } finally {
    held.pop();
  }
}

function allocate(bytes: number): ArrayBuffer {
  try {
    return new ArrayBuffer(bytes);
  } catch (cause) {
    const problem = `There is not enough memory: ${Math.ceil(bytes / 2 ** 20)} MB more was refused.`;
    throw new HarError('limit', problem, { cause });
  }
}

/** How many floats past its result a kernel may overwrite. */
export const SPILL = 16;

/** Places areas of so many floats one after another, aligned and with room to spill. */
export function placeAreas<Name extends string>(
  sizes: Record<Name, number>,
): { at: Record<Name, number>; length: number } {
  const at = {} as Record<Name, number>;
  let length = 0;
  for (const name in sizes) {
    at[name] = length;
    length += 8 * Math.ceil(sizes[name] / 8) + SPILL;
  }
  return { at, length };
}

function compile(binary: string): WebAssembly.Module {
  const module = modules.get(binary) ?? new WebAssembly.Module(decodeBase64(binary));
  modules.set(binary, module);
  return module;
}

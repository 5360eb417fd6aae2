// Compiles each module of src/numeric/assembly and embeds it in src/numeric/generated.
import asc from 'assemblyscript/asc';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Chromium before version 115 compiles no more than this synchronously on the main thread. */
const MAX_BYTES = 4096;
const FLAGS = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert';

const baseDir = fileURLToPath(new URL('../src/numeric/', import.meta.url));

async function compile(file: string): Promise<Uint8Array> {
  let binary: Uint8Array = new Uint8Array();
  const { error, stderr } = await asc.main(
    [`assembly/${file}`, '--baseDir', baseDir, '--outFile', 'out.wasm', ...FLAGS.split(' ')],
    { writeFile: (_name, contents) => void (binary = contents as Uint8Array) },
  );
  if (error) throw new Error(`${file} does not compile:\n${stderr.toString()}`);
  if (binary.length > MAX_BYTES) {
    throw new Error(`${file} takes ${binary.length} bytes, over ${MAX_BYTES}. Split the module.`);
  }
  return binary;
}

/** The module's exports as TypeScript sees them, so that each twin is held to its signature. */
function signaturesOf(file: string): string {
  const source = readFileSync(`${baseDir}assembly/${file}`, 'utf8');
  return [...source.matchAll(/^export function (\w+\([^)]*\): \w+)/gm)]
    .map(([, signature]) => signature.replace(/: (?!void)\w+/g, ': number').replace(/\s+/g, ' '))
    .join('; ');
}

mkdirSync(`${baseDir}generated`, { recursive: true });
for (const file of readdirSync(`${baseDir}assembly`).filter((name) => name.endsWith('.ts'))) {
  const binary = await compile(file);
  writeFileSync(
    `${baseDir}generated/${file}`,
    `// Made from ../assembly/${file} by scripts/build-kernels.ts.\n` +
      `export type Kernels = { ${signaturesOf(file)} };\n` +
      `export default '${Buffer.from(binary).toString('base64')}' as string;\n`,
  );
  console.error(`${file}: ${binary.length} bytes of WebAssembly`);
}

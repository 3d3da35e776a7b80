// Types for the parts of the zip library fflate that backup.js uses. scripts/package puts the library beside
// it.
export function zipSync(files: Record<string, Uint8Array | [Uint8Array, { mtime: number }]>, options: { level: number }): Uint8Array;
export function unzipSync(
    zip: Uint8Array,
    options: { filter(file: { name: string; originalSize: number }): boolean },
): Record<string, Uint8Array>;
export function strToU8(text: string): Uint8Array;
export function strFromU8(bytes: Uint8Array): string;

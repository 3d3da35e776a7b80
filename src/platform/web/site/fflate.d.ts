// What backup.js uses of the zip library, which scripts/package puts beside it.
export function zipSync(files: Record<string, Uint8Array | [Uint8Array, { mtime: number }]>, options: { level: number }): Uint8Array;
export function unzipSync(
    zip: Uint8Array,
    options: { filter(file: { name: string; originalSize: number }): boolean },
): Record<string, Uint8Array>;
export function strToU8(text: string): Uint8Array;
export function strFromU8(bytes: Uint8Array): string;

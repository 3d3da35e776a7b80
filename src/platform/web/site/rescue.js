// Emergency copies of files in localStorage, which unlike IndexedDB can be written while a page closes. It
// holds little, and the browser may deny all use of it.

/** The key of a file's copy is this prefix, followed by the file's path. */
const prefix = "scree:";
const largestFile = 2 << 20;

/** @typedef {import("./files.js").StoredFile} StoredFile */

/** Returns whether there was room.
 * @param {StoredFile} file */
export function rescue(file) {
    if (file.bytes.length > largestFile) return false;
    const bytes = Array.from(file.bytes, (byte) => String.fromCharCode(byte)).join("");
    try {
        localStorage.setItem(prefix + file.path, JSON.stringify({ ...file, bytes }));
        return true;
    } catch (error) {
        return false;
    }
}

/** @returns {StoredFile[]} */
export function rescued() {
    try {
        return Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)).map(([, text]) => {
            /** @type {{path: string, time: number, bytes: string}} */
            const { path, time, bytes } = JSON.parse(text);
            return { path, time, bytes: Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)) };
        });
    } catch (error) {
        return [];
    }
}

/** Drops the copy of a file that is now in the database, unless the copy is newer.
 * @param {StoredFile} file */
export function forgetRescued({ path, time }) {
    try {
        if (JSON.parse(localStorage.getItem(prefix + path) ?? "{}").time <= time) localStorage.removeItem(prefix + path);
    } catch (error) {
        // Where localStorage is denied, there is no copy.
    }
}

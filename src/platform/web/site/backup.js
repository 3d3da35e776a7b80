// The backup of all the player's files as one zip file, which is laid out like the desktop's data folder.
import { isNamedByPlayer, pathAside, root } from "./files.js";
import { strFromU8, strToU8, unzipSync, zipSync } from "./fflate.js";

/**
 * This file in the zip holds the exact modification times. A zip's own times are too coarse, and the library is
 * sorted by time.
 */
const timesFile = ".times.json";
const mostBytes = 1 << 30;

/** @typedef {import("./files.js").Files} Files */

/** @param {Files} files */
export function pack(files) {
    const times = [...files.times()].map(([path, time]) => /** @type {const} */ ([path.slice(root.length + 1), time]));
    // The zip is not compressed, since saves are compressed already.
    return zipSync({
        ...Object.fromEntries(times.map(([name, mtime]) => [name, [files.get(`${root}/${name}`).bytes, { mtime }]])),
        [timesFile]: strToU8(JSON.stringify(Object.fromEntries(times))),
    }, { level: 0 });
}

/** Adds what the browser lacks, and replaces nothing. Returns how many files that was.
 * @param {Uint8Array} zip @param {Files} files */
export function unpack(zip, files) {
    let bytesLeft = mostBytes;
    const entries = unzipSync(zip, {
        filter({ name, originalSize }) {
            if ((bytesLeft -= originalSize) < 0) throw new Error("it would unpack to over 1 GB");
            return name.split("/").every((part) => !["", ".", ".."].includes(part));
        },
    });
    if (!entries[timesFile]) throw new Error("it is not one that Scree made");
    const times = JSON.parse(strFromU8(entries[timesFile]));
    const present = files.times();
    let added = 0;
    for (const [name, bytes] of Object.entries(entries)) {
        if (!Number.isFinite(times[name])) continue;
        const file = { path: `${root}/${name}`, time: times[name], bytes };
        if (isNamedByPlayer(file.path) && present.has(file.path) && present.get(file.path) !== file.time) file.path = pathAside(file);
        if (present.has(file.path)) continue;
        files.put(file);
        ++added;
    }
    return added;
}

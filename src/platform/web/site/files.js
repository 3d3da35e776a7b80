// Access to the program's files, which Emscripten holds in memory.

export const root = "/saves";

/** @typedef {{path: string, time: number, bytes: Uint8Array}} StoredFile */

export const folderOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf("/"));

/** Returns whether the player chose a file's name. Two tabs may then have different files under that name. */
export const isNamedByPlayer = (/** @type {string} */ path) =>
    /^\/saves\/((stamps\/)?[^/]+\.(scree|replay|stamp)|(materials|mods)\/[^/]+\.toml(\.off)?)$/.test(path);

/** Another path for a file whose own is taken. A material file becomes a mod that is turned off.
 * @param {StoredFile} file */
export function pathAside({ path, time }) {
    const mark = ` (${Math.floor(time).toString(36)})`;
    const materials = path.match(/([^/]+)\.toml(\.off)?$/);
    return materials ? `${root}/mods/${materials[1]}${mark}.toml.off` : path.replace(/(\.\w+)$/, `${mark}$1`);
}

export class Files {
    /** @param {Scree["FS"]} system */
    constructor(system) {
        this.system = system;
        system.mkdirTree(root);
    }

    /** When each file was last written, by its path.
     * @param {string} folder @param {Map<string, number>} found */
    times(folder = root, found = new Map()) {
        for (const name of this.system.readdir(folder).filter((each) => each !== "." && each !== "..")) {
            const path = `${folder}/${name}`;
            const { mode, mtime } = this.system.stat(path);
            if (this.system.isDir(mode)) this.times(path, found);
            else found.set(path, mtime.getTime());
        }
        return found;
    }

    /** @param {string} path @returns {StoredFile} */
    get(path) {
        return { path, time: this.system.stat(path).mtime.getTime(), bytes: this.system.readFile(path) };
    }

    /** @param {StoredFile} file */
    put({ path, time, bytes }) {
        this.system.mkdirTree(folderOf(path));
        this.system.writeFile(path, bytes);
        this.system.utime(path, time, time);
    }

    /** Its folder goes too, if that is left empty.
     * @param {string} path */
    remove(path) {
        this.system.unlink(path);
        if (folderOf(path) !== root && this.system.readdir(folderOf(path)).length === 2) this.system.rmdir(folderOf(path));
    }
}

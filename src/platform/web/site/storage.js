// Keeps the program's files in IndexedDB. Only what this tab has changed is written, so tabs lose none of each other's.

const root = "/saves";
/** With a file's path, the key in localStorage of its copy from a page that was closing. */
const rescuePrefix = "scree:";

/** @typedef {{path: string, time: number, bytes: Uint8Array}} StoredFile */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

export class Storage {
    /** @param {Scree["FS"]} files @param {(message: string) => void} complain */
    constructor(files, complain) {
        this.files = files;
        this.complain = complain;
        /** @type {IDBDatabase | undefined} */
        this.database = undefined;
        // When each file was last written, as the database has it.
        /** @type {Map<string, number>} */
        this.stored = new Map();
    }

    async restore() {
        this.files.mkdirTree(root);
        try {
            const opening = indexedDB.open("scree");
            opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
            this.database = await resultOf(opening);
            /** @type {StoredFile[]} */
            const all = await resultOf(this.database.transaction("files").objectStore("files").getAll());
            for (const file of all) this.put(file);
            this.stored = this.times();
        } catch (error) {
            this.complain(`This browser will not keep your saves (${error}). Download what you want to keep.`);
        }
        try {
            this.restoreRescued();
        } catch (error) {
            this.complain(`The work from when this page last closed could not be read (${error}).`);
        }
    }

    restoreRescued() {
        for (const [key, text] of Object.entries(localStorage)) {
            if (!key.startsWith(rescuePrefix)) continue;
            /** @type {{path: string, time: number, bytes: string}} */
            const { path, time, bytes } = JSON.parse(text);
            if (time > (this.stored.get(path) ?? 0))
                this.put({ path, time, bytes: Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)) });
            else localStorage.removeItem(key);
        }
    }

    /** @param {StoredFile} file */
    put({ path, time, bytes }) {
        this.files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.files.writeFile(path, bytes);
        this.files.utime(path, time, time);
    }

    /** @param {string} folder @param {Map<string, number>} found */
    times(folder = root, found = new Map()) {
        for (const name of this.files.readdir(folder).filter((each) => each !== "." && each !== "..")) {
            const path = `${folder}/${name}`;
            const { mode, mtime } = this.files.stat(path);
            if (this.files.isDir(mode)) this.times(path, found);
            else found.set(path, mtime.getTime());
        }
        return found;
    }

    /** @returns {StoredFile[]} */
    unstored() {
        return [...this.times()]
            .filter(([path, time]) => this.stored.get(path) !== time)
            .map(([path, time]) => ({ path, time, bytes: this.files.readFile(path) }));
    }

    store() {
        const times = this.times();
        const changed = this.unstored();
        const removed = [...this.stored.keys()].filter((path) => !times.has(path));
        if (!this.database || changed.length + removed.length === 0) return;
        const transaction = this.database.transaction("files", "readwrite");
        for (const file of changed) transaction.objectStore("files").put(file);
        for (const path of removed) transaction.objectStore("files").delete(path);
        transaction.oncomplete = () => {
            this.stored = times;
            for (const { path, time } of changed)
                if (JSON.parse(localStorage.getItem(rescuePrefix + path) ?? "{}").time <= time)
                    localStorage.removeItem(rescuePrefix + path);
        };
        transaction.onabort = () =>
            this.complain("The browser's storage is full, so your latest work is not kept. Download it with Save.");
    }

    /** A page that is closing cannot wait for the database. Returns whether all is safe. */
    rescue() {
        this.store();
        const asText = (/** @type {number} */ byte) => String.fromCharCode(byte);
        const files = this.unstored().map((file) => ({ ...file, bytes: Array.from(file.bytes, asText).join("") }));
        try {
            for (const file of files) localStorage.setItem(rescuePrefix + file.path, JSON.stringify(file));
            return true;
        } catch (error) {
            return false;
        }
    }
}

// Mirrors the program's files in IndexedDB, which all tabs share. A tab writes only what it has changed, and tells
// the others, which read that back. The database may be missing, full or closed at any time. The files in memory
// then stay as they are, and what could not be stored is tried again.
import { folderOf, isNamedByPlayer, pathAside, root } from "./files.js";
import { forgetRescued, rescue, rescued } from "./rescue.js";

const millisecondsToOpen = 10000;

/** @typedef {import("./files.js").StoredFile} StoredFile */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
    const request = indexedDB.open("scree");
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    return Promise.race([
        resultOf(request),
        new Promise((_, reject) => setTimeout(() => reject(new Error("it does not answer")), millisecondsToOpen)),
    ]);
}

export class Storage {
    /** @param {import("./files.js").Files} files @param {(trouble: string) => void} report gets "" once all is well again */
    constructor(files, report) {
        this.files = files;
        this.report = report;
        /** @type {IDBDatabase | undefined} */
        this.database = undefined;
        this.isConnecting = false;
        // The modification time of each file in the database, by its path.
        /** @type {Map<string, number>} */
        this.stored = new Map();
        // The paths that a transaction is changing.
        /** @type {Set<string>} */
        this.busy = new Set();
        // The files that the database has refused, with the time of the version that it refused.
        /** @type {Map<string, number>} */
        this.refused = new Map();
        this.otherTabs = new BroadcastChannel("scree files");
        this.otherTabs.onmessage = (event) => this.pull(event.data).catch(() => this.reconnect());
    }

    /**
     * Opens the database, and synchronizes it with the files in memory. A failure is reported, and never
     * thrown.
     */
    async connect() {
        if (this.isConnecting) return;
        this.isConnecting = true;
        try {
            const database = await openDatabase();
            database.onclose = () => this.reconnect();
            database.onversionchange = () => {
                database.close();
                this.database = undefined;
            };
            /** @type {StoredFile[]} */
            const all = await resultOf(database.transaction("files").objectStore("files").getAll());
            const times = this.files.times();
            for (const file of all) this.take(file, times);
            // If the site's data was cleared meanwhile, what this tab has is all that is left, and is stored again.
            const paths = new Set(all.map((file) => file.path));
            for (const path of this.stored.keys()) if (!paths.has(path)) this.stored.delete(path);
            this.database = database;
            this.report("");
        } catch (error) {
            this.report("This browser is not keeping your work, since it gives the page no storage. Download what you want to keep.");
        }
        this.isConnecting = false;
        this.takeRescued();
        this.store();
    }

    reconnect() {
        this.database = undefined;
        this.connect();
    }

    /** Retries whatever has failed. Call it periodically. */
    tryAgain() {
        this.refused.clear();
        if (this.database) this.store();
        else this.connect();
    }

    /** Takes a file from the database, unless this tab has a change of its own to it.
     * @param {StoredFile} file @param {Map<string, number>} times of the files in memory */
    take(file, times) {
        if (times.get(file.path) !== this.stored.get(file.path)) return;
        if (times.get(file.path) !== file.time) this.files.put(file);
        this.stored.set(file.path, file.time);
    }

    /** Adopts the emergency copies of files that tabs could not store as they closed. */
    takeRescued() {
        const times = this.files.times();
        for (const file of rescued()) {
            if (file.time <= (this.stored.get(file.path) ?? 0)) forgetRescued(file);
            else if (file.time > (times.get(file.path) ?? 0)) this.files.put(file);
        }
    }

    /** Reads what another tab has changed.
     * @param {string[]} paths */
    async pull(paths) {
        if (!this.database) throw new Error("there is no database");
        const table = this.database.transaction("files").objectStore("files");
        /** @type {(StoredFile | undefined)[]} */
        const found = await Promise.all(paths.map((path) => resultOf(table.get(path))));
        const times = this.files.times();
        paths.forEach((path, index) => {
            const file = found[index];
            if (file) return this.take(file, times);
            if (times.has(path) && times.get(path) === this.stored.get(path)) this.files.remove(path);
            this.stored.delete(path);
        });
    }

    /** The paths of the files that the database lacks as they are.
     * @param {Map<string, number>} times */
    unstored(times = this.files.times()) {
        return [...times.keys()].filter((path) => this.stored.get(path) !== times.get(path));
    }

    /** Starts a transaction for each change, so that one file that is too large holds up no other. */
    store() {
        if (!this.database) return;
        const times = this.files.times();
        const unstored = this.unstored(times);
        const removed = new Set([...this.stored.keys()].filter((path) => !times.has(path)));
        // A move is recognized by the file's time, which it keeps. The old path is deleted in the same
        // transaction that stores the new one.
        const changes = unstored.map((path) => {
            const source = [...removed].find((each) => this.stored.get(each) === times.get(path));
            removed.delete(source ?? "");
            return { path, source };
        });
        // Removals wait while their folder has unstored files, so that an old version of a world goes only once
        // the new one is safe.
        const waiting = new Set(unstored.map(folderOf).filter((folder) => folder !== root));
        try {
            for (const path of removed) if (!waiting.has(folderOf(path)) && !this.busy.has(path)) this.transact(undefined, path);
            for (const { path, source } of changes)
                if (!this.busy.has(path) && !this.busy.has(source ?? "") && this.refused.get(path) !== times.get(path))
                    this.transact(this.files.get(path), source);
        } catch (error) {
            this.reconnect();
        }
    }

    /** Stores a file and removes a path, in one step.
     * @param {StoredFile | undefined} file @param {string | undefined} removed */
    transact(file, removed) {
        const transaction = /** @type {IDBDatabase} */ (this.database).transaction("files", "readwrite");
        const table = transaction.objectStore("files");
        const paths = [file?.path ?? [], removed ?? []].flat();
        /** @type {string[]} */
        const setAside = [];
        if (file && isNamedByPlayer(file.path)) {
            // Another tab may have saved under this name without this tab knowing. Its file is then kept under
            // another name.
            const known = [this.stored.get(file.path), file.time];
            resultOf(table.get(file.path)).then((/** @type {StoredFile | undefined} */ other) => {
                if (!other || known.includes(other.time)) return;
                setAside.push(pathAside(other));
                table.put({ ...other, path: pathAside(other) });
            }, () => {});
        }
        if (removed) table.delete(removed);
        if (file) table.put(file);
        for (const path of paths) this.busy.add(path);

        transaction.oncomplete = () => {
            for (const path of paths) this.busy.delete(path);
            if (removed) this.stored.delete(removed);
            if (file) {
                this.stored.set(file.path, file.time);
                forgetRescued(file);
            }
            this.otherTabs.postMessage([...paths, ...setAside]);
            if (setAside.length > 0) this.pull(setAside).catch(() => this.reconnect());
            if (this.busy.size > 0) return;
            if (this.unstored().length === 0) this.report("");
            this.store();
        };
        transaction.onabort = () => {
            for (const path of paths) this.busy.delete(path);
            if (file) this.refused.set(file.path, file.time);
            this.report(transaction.error?.name === "QuotaExceededError"
                ? "The browser's storage is full, so some of your work is not kept. Download it, or erase something in the Open dialog."
                : "The browser could not store some of your work. The game will try again. Download what you want to keep.");
        };
    }

    /**
     * Makes emergency copies of the unstored files, since a closing page cannot wait for the database. Returns
     * whether every file is stored or copied.
     */
    close() {
        this.store();
        return this.unstored().map((path) => rescue(this.files.get(path))).every(Boolean);
    }
}

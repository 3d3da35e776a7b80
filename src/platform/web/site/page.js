// The page's main script. It loads the program, runs its frames, and gives it what only a page can reach, such
// as the clipboard and downloads.
import { Files } from "./files.js";
import { Storage } from "./storage.js";
import { listenToTouch } from "./touch.js";

const mostThreads = 8;
const largestFile = 256 << 20;
const millisecondsBetweenTries = 15000;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const sheet = /** @type {HTMLDialogElement} */ (element("sheet"));

/** @type {Scree} */
let scree;
/** @type {Files} */
let files;
/** @type {Storage} */
let storage;
let hasStopped = false;
let isStoringDue = false;
let lastOpened = "";

/** @param {string} message */
function tell(message) {
    element("banner").textContent = message;
    element("banner").hidden = false;
}

/** Shows why work is not being stored, until that ends or the player hides it.
 * @param {string} cause */
function reportTrouble(cause) {
    if (element("cause").textContent === cause) return;
    element("cause").textContent = cause;
    element("trouble").hidden = !cause;
}

/**
 * Asks the program to save the open world, and returns whether it did. The program may have crashed already, so
 * the call may throw.
 */
function writeWorld() {
    try {
        return Boolean(scree._scree_keep_work());
    } catch (error) {
        return false;
    }
}

/** Saves the open world and stores all files. Returns whether nothing would be lost if the page closed now. */
function keepWork() {
    const isWritten = writeWorld();
    return storage.close() && isWritten;
}

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** A prompt would cut a long code short.
 * @param {string} request @param {string} text @returns {Promise<string>} */
function showText(request, text) {
    const field = /** @type {HTMLTextAreaElement} */ (element("text"));
    element("request").textContent = request;
    field.value = text;
    if (!sheet.open) sheet.showModal();
    field.select();
    return new Promise((resolve) => (sheet.onclose = () => resolve(field.value)));
}

/** @param {File | undefined} file */
async function openFile(file) {
    if (!file) return;
    try {
        if (file.size > largestFile) throw new Error("a browser can open a file of up to 256 MB");
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (/\.zip$/i.test(file.name)) {
            const added = (await import("./backup.js")).unpack(bytes, files);
            page.filesChanged();
            return tell(`${file.name}: ${added === 0 ? "this browser has all of it already" : "its files are back. A material or a mod whose name was taken is among the mods, turned off"}.`);
        }
        // The file is put in the working folder, so that the program's messages give only its name.
        if (lastOpened) scree.FS.unlink(lastOpened);
        scree.FS.writeFile((lastOpened = file.name.replace(/\//g, "_")), bytes);
        scree.ccall("scree_open", null, ["string"], [lastOpened]);
    } catch (error) {
        tell(`${file.name} cannot be opened: ${/** @type {Error} */ (error).message}.`);
    }
}

/** @param {string} text @param {string} name where it came from */
function openCode(text, name) {
    page.code = text;
    scree.ccall("scree_open_code", null, ["string"], [name]);
}

function openLink() {
    if (!location.hash) return;
    openCode(location.hash.slice(1), "the link");
    // The code is removed from the address, or a reload would open it again in place of the player's changes.
    history.replaceState(null, "", page.address());
}

/** The functions and values that main.cpp and system.cpp use. */
const page = {
    pasted: "",
    code: "",
    address: () => location.href.split("#")[0],
    async toggleFullScreen() {
        try {
            await (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
        } catch (error) {
            tell("This browser does not let a page fill the screen.");
        }
    },

    /** @param {string} message */
    stop(message) {
        if (hasStopped) return;
        hasStopped = true;
        element("status").textContent = message;
        element("progress").hidden = true;
        element("curtain").hidden = element("reload").hidden = false;
        element("salvage").hidden = !storage;
        if (storage) keepWork();
    },
    /** The program may be halfway through several changes, so they are stored once it has returned. */
    filesChanged() {
        if (isStoringDue) return;
        isStoringDue = true;
        queueMicrotask(() => {
            isStoringDue = false;
            storage.store();
        });
    },
    pickFile() {
        const picker = Object.assign(document.createElement("input"), { type: "file" });
        picker.onchange = () => openFile(picker.files?.[0]);
        picker.click();
    },
    /** @param {string} path */
    download: (path) => download(path.slice(path.lastIndexOf("/") + 1), scree.FS.readFile(path)),
    async downloadEverything() {
        try {
            const { pack } = await import("./backup.js");
            writeWorld();
            download(`Scree ${new Date().toISOString().slice(0, 10)}.zip`, pack(files));
        } catch (error) {
            tell(`The download could not be made: ${/** @type {Error} */ (error).message}.`);
        }
    },
    /** @param {string} text */
    async writeClipboard(text) {
        page.pasted = text;
        try {
            await navigator.clipboard.writeText(text);
        } catch (error) {
            if (text) showText("The browser keeps the clipboard to itself. Copy this:", text);
        }
    },
    async readClipboard() {
        const text = await showText("Paste the code here:", "");
        if (text) openCode(text, "the code");
    },
};

// Suppresses the browser's shortcuts in favor of the game's. Those that close a tab cannot be suppressed, so
// the page saves when it closes.
/** @param {KeyboardEvent} event */
function claimKey(event) {
    const isShortcut = event.ctrlKey !== event.altKey || event.metaKey;
    const isPaste = isShortcut && event.key === "v";
    if ((isShortcut && !isPaste) || /^(F\d+|Arrow.*|Page.*|Home)$/.test(event.key)) event.preventDefault();
}

function listen() {
    const fit = () => scree._scree_resize(innerWidth, innerHeight);
    fit();
    addEventListener("resize", fit);
    addEventListener("hashchange", openLink);
    addEventListener("keydown", claimKey);
    addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("paste", (event) => (page.pasted = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? ""));
    // Without the capture, a drag would go on after the button was released outside the page.
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        openFile(event.dataTransfer?.files[0]);
    });
    // A touchpad's pinch arrives as a wheel event with Ctrl held.
    addEventListener("wheel", (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        event.stopPropagation();
        const zoom = 1.25 ** Math.max(-1, Math.min(1, -event.deltaY / 25));
        scree._scree_pinch(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, 0, 0, zoom);
    }, { capture: true, passive: false });
    listenToTouch(canvas, scree);

    setInterval(() => storage.tryAgain(), millisecondsBetweenTries);
    // This asks for persistent storage. Without it, a browser may clear a site's storage when it runs short, or
    // after a week with no visit.
    canvas.addEventListener("pointerup", () => navigator.storage?.persist?.().catch(() => {}), { once: true });
    document.addEventListener("visibilitychange", () => (document.hidden ? keepWork() : storage.takeRescued()));
    addEventListener("pagehide", keepWork);
    addEventListener("beforeunload", (event) => keepWork() || event.preventDefault());
    canvas.addEventListener("webglcontextlost", () =>
        page.stop("The browser took the graphics card away. Your work is kept, and will be offered after a reload."));
}

/** @param {string} name */
async function fetchWithProgress(name) {
    const response = await fetch(name);
    if (!response.ok || !response.body) throw new Error(`${name} is missing from this site`);
    const progress = /** @type {HTMLProgressElement} */ (element("progress"));
    const counter = new TransformStream({
        transform(chunk, output) {
            progress.value += chunk.length;
            output.enqueue(chunk);
        },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** @param {string} src */
function loadScript(src) {
    return new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
}

function frame() {
    if (hasStopped) return;
    scree._scree_frame();
    requestAnimationFrame(frame);
}

async function start() {
    if (!document.createElement("canvas").getContext("webgl2"))
        return page.stop("Scree needs WebGL 2, which this browser lacks or has turned off.");
    const threads = crossOriginIsolated ? Math.min(navigator.hardwareConcurrency, mostThreads) : 1;
    const name = threads > 1 ? "scree-threads" : "scree";
    const [wasmBinary] = await Promise.all([fetchWithProgress(`${name}.wasm`), loadScript(`${name}.js`)]);
    scree = await loadScree({ canvas, page, threads, wasmBinary });
    scree.FS.chdir("/tmp");
    files = new Files(scree.FS);
    storage = new Storage(files, reportTrouble);
    await storage.connect();
    scree._scree_start();
    if (hasStopped) return;
    element("curtain").hidden = true;
    listen();
    openLink();
    frame();
}

element("banner").onclick = () => (element("banner").hidden = true);
element("dismiss").onclick = () => (element("trouble").hidden = true);
for (const button of document.querySelectorAll(".download")) button.addEventListener("click", page.downloadEverything);
// While the text dialog is open, these listeners stop its events before the program's own listeners can take
// them.
for (const kind of ["keydown", "keypress", "paste", "contextmenu"])
    addEventListener(kind, (event) => sheet.open && event.stopImmediatePropagation(), { capture: true });
addEventListener("error", (event) => page.stop(`Scree has stopped: ${event.message}`));
start().catch((error) => page.stop(`Scree could not be loaded: ${error.message ?? "a file is missing from this site"}.`));

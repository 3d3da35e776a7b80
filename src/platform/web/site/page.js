// The page's main script. It loads the program, runs its frames, and gives it what only a page can reach, such
// as the clipboard and downloads.
import { Field } from "./field.js";
import { Files } from "./files.js";
import { Keyboard, listenToPointers } from "./input.js";
import { Layout } from "./layout.js";
import { Sockets } from "./sockets.js";
import { Storage } from "./storage.js";

const mostThreads = 8;
const largestFile = 256 << 20;
const millisecondsBetweenTries = 15000;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const coarsePointer = matchMedia("(pointer: coarse)");
const sheet = /** @type {HTMLDialogElement} */ (element("sheet"));

/** @type {Scree} */
let scree;
/** @type {Files} */
let files;
/** @type {Storage} */
let storage;
/** @type {Keyboard | undefined} */
let keyboard;
let fittedTo = "";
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
    // An invitation stays in the address, so that a reload joins the room again.
    if (location.hash.startsWith("#room=")) return openCode(location.href, "the link");
    openCode(location.hash.slice(1), "the link");
    // The code is removed from the address, or a reload would open it again in place of the player's changes.
    history.replaceState(null, "", page.address());
}

/** The functions and values that main.cpp and system.cpp use. */
const page = {
    pasted: "",
    code: "",
    /** @type {Field | undefined} */
    field: undefined,
    layout: new Layout(),
    sockets: new Sockets(),
    hasTouchScreen: () => coarsePointer.matches,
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

/** Lets the program act on a gesture while the browser still counts it as one. */
function settle() {
    if (hasStopped) return;
    scree._scree_settle();
    scree._scree_report_field();
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
    // Emscripten's own listener would keep Backspace from the text fields.
    event.stopImmediatePropagation();
    if (!keyboard || sheet.open || hasStopped) return;
    const isTyping = event.target === page.field?.input;
    if (isTyping && !page.field?.passesOn(event)) return page.field?.press(event);
    keyboard.press(event);
    if (isTyping) page.field?.stop();
}

/** Gives the canvas the part of the page that is visible, which excludes an on-screen keyboard. */
function fitCanvas() {
    const { width, height, scale, offsetTop } = /** @type {VisualViewport} */ (visualViewport);
    const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
    const wanted = `${across} ${down} ${offsetTop} ${devicePixelRatio}`;
    if (wanted === fittedTo) return;
    fittedTo = wanted;
    element("stage").style.top = `${scale === 1 ? offsetTop : 0}px`;
    scree._scree_resize(across, down);
}

function describeLayout() {
    page.layout = new Layout();
    scree._scree_report_layout();
    return page.layout;
}

function listen() {
    page.field = new Field(/** @type {HTMLInputElement} */ (element("field")),
        /** @type {HTMLTextAreaElement} */ (element("code")), scree);
    keyboard = new Keyboard(scree, settle);
    Object.assign(canvas, { describeLayout });
    listenToPointers(canvas, scree, settle);
    addEventListener("keyup", (event) => keyboard?.release(event.keyCode));
    addEventListener("blur", () => keyboard?.releaseAll());
    addEventListener("hashchange", openLink);
    addEventListener("paste", (event) => (page.pasted = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? ""));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        openFile(event.dataTransfer?.files[0]);
    });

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
    fitCanvas();
    scree._scree_frame();
    scree._scree_report_field();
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
// This is added before the program is loaded, so that it comes before Emscripten's listener.
addEventListener("keydown", routeKey, { capture: true });
addEventListener("error", (event) => page.stop(`Scree has stopped: ${event.message}`));
start().catch((error) => page.stop(`Scree could not be loaded: ${error.message ?? "a file is missing from this site"}.`));

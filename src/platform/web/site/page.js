// Loads the program, runs its frames, and does for it what only a page can.
import { Storage } from "./storage.js";
import { listenToTouch } from "./touch.js";

const mostThreads = 8;
const largestFile = 256 << 20;

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));

/** @type {Scree} */
let scree;
/** @type {Storage} */
let storage;
let hasStopped = false;
// The locks that other tabs held as this one opened.
/** @type {(string | undefined)[]} */
const claimed = [];

/** @param {string} message */
function complain(message) {
    element("banner").textContent = message;
    element("banner").hidden = false;
}

/** Returns whether all is safe. */
function keepWork() {
    scree._scree_keep_work();
    return storage.rescue();
}

/** @param {string} name @param {Uint8Array | string} contents */
function open(name, contents) {
    const path = `/tmp/${name.replace(/\//g, "_")}`;
    scree.FS.writeFile(path, contents);
    scree.ccall("scree_open", null, ["string"], [path]);
}

/** @param {File | undefined} file */
async function openFile(file) {
    if (!file) return;
    if (file.size > largestFile) complain(`${file.name}: a browser can open a file of up to 256 MB.`);
    else open(file.name, new Uint8Array(await file.arrayBuffer()));
}

function openLink() {
    if (!location.hash) return;
    open("the link.txt", location.hash.slice(1));
    // Or a reload would open it again, over what has been made of it.
    history.replaceState(null, "", page.address());
}

/** What main.cpp and system.cpp call. */
const page = {
    pasted: "",
    address: () => location.href.split("#")[0],
    toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()),

    /** @param {string} message */
    stop(message) {
        if (hasStopped) return;
        hasStopped = true;
        element("status").textContent = message;
        element("progress").hidden = true;
        element("curtain").hidden = element("reload").hidden = false;
        if (storage) keepWork();
    },
    mayClaim: (/** @type {string} */ name) => !claimed.includes(name),
    pickFile() {
        const picker = Object.assign(document.createElement("input"), { type: "file" });
        picker.onchange = () => openFile(picker.files?.[0]);
        picker.click();
    },
    /** @param {string} path */
    download(path) {
        const href = URL.createObjectURL(new Blob([scree.FS.readFile(path)]));
        Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
    },
    /** @param {string} text */
    async writeClipboard(text) {
        page.pasted = text;
        try {
            await navigator.clipboard.writeText(text);
        } catch (error) {
            if (text) prompt("The browser keeps the clipboard to itself. Copy this:", text);
        }
    },
    readClipboard() {
        setTimeout(() => {
            const text = prompt("Paste the code here:");
            if (text) open("the code.txt", text);
        });
    },
};

// The browser's shortcuts give way to the game's. Those that close a tab cannot, so closing saves.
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
    // Or a drag would go on after the button was let go outside the page.
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        openFile(event.dataTransfer?.files[0]);
    });
    // A touchpad's pinch comes as the wheel with Ctrl.
    addEventListener("wheel", (event) => {
        if (!event.ctrlKey) return;
        event.preventDefault();
        event.stopPropagation();
        const zoom = 1.25 ** Math.max(-1, Math.min(1, -event.deltaY / 25));
        scree._scree_pinch(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, 0, 0, zoom);
    }, { capture: true, passive: false });
    listenToTouch(canvas, scree);

    setInterval(() => storage.store(), 2000);
    document.addEventListener("visibilitychange", () => document.hidden && keepWork());
    addEventListener("beforeunload", (event) => keepWork() || event.preventDefault());
    canvas.addEventListener("webglcontextlost", () =>
        page.stop("The browser took the graphics card away. Your work is saved, and will be offered after a reload."));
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

// The program cannot wait for a lock, so the first that is free is taken for it. The names are those of autosaves.cpp.
async function claimAutosave() {
    for (let number = 1; ; ++number) {
        const name = `/saves/.autosave${number > 1 ? `-${number}` : ""}.lock`;
        const isWon = await new Promise((resolve) =>
            navigator.locks.request(name, { ifAvailable: true }, (lock) => {
                resolve(lock !== null);
                return lock && new Promise(() => {});
            }));
        if (!isWon) {
            claimed.push(name);
            continue;
        }
        const { held = [] } = await navigator.locks.query();
        claimed.push(...held.map((lock) => lock.name).filter((other) => other !== name));
        return;
    }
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
    if (navigator.locks) await claimAutosave();
    storage = new Storage(scree.FS, complain);
    await storage.restore();
    scree._scree_start();
    if (hasStopped) return;
    element("curtain").hidden = true;
    listen();
    openLink();
    frame();
}

element("banner").onclick = () => (element("banner").hidden = true);
addEventListener("error", (event) => page.stop(`Scree has stopped: ${event.message}`));
start().catch((error) => page.stop(`Scree could not be loaded: ${error.message ?? "a file is missing from this site"}.`));

// Sends the mouse, the keys and the fingers to the program. Emscripten's GLFW is left out of this, because it
// rounds the wheel, knows one finger only, and takes the mouse's back button for another.

/** The phases of a finger, in the order of `FingerChanged::Phase`. */
const fingerEvents = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
/** The left, right and middle buttons are the low bits of `MouseEvent.buttons`, in the order of `Button`. */
const buttonCount = 3;
/** A notch of the wheel, in each of the units of `WheelEvent.deltaMode`: pixels, lines and pages. */
const notchSizes = [100, 3, 1];
/** A trackpad's pinch arrives as a wheel with Ctrl held, in far smaller steps. */
const pixelsInPinchNotch = 25;
const keyCodeOfV = 86;

/** @param {MouseEvent | KeyboardEvent} event */
const modifiersOf = (event) => (event.shiftKey ? 1 : 0) | (event.ctrlKey || event.metaKey ? 2 : 0) | (event.altKey ? 4 : 0);

/** @param {HTMLCanvasElement} canvas @param {MouseEvent} event @returns {[number, number]} */
function pixelOf(canvas, event) {
    const box = canvas.getBoundingClientRect();
    return [(event.clientX - box.left) * devicePixelRatio, (event.clientY - box.top) * devicePixelRatio];
}

/** @param {HTMLCanvasElement} canvas @param {Scree} scree @param {() => void} settle acts on the input at once */
export function listenToPointers(canvas, scree, settle) {
    let heldButtons = 0;

    /** @param {PointerEvent} event */
    function sendMouse(event) {
        scree._scree_move_mouse(...pixelOf(canvas, event));
        // A second button that is pressed during a drag gets no event of its own, so the masks are compared.
        for (let button = 0; button < buttonCount; ++button) {
            const bit = 1 << button;
            if ((heldButtons ^ event.buttons) & bit) scree._scree_button(button, (event.buttons & bit) !== 0, modifiersOf(event));
        }
        heldButtons = event.buttons;
    }

    fingerEvents.forEach((type, phase) => canvas.addEventListener(type, (untyped) => {
        const event = /** @type {PointerEvent} */ (untyped);
        // Without the capture, a drag would go on after the button was released outside the page.
        if (type === "pointerdown") canvas.setPointerCapture(event.pointerId);
        if (event.pointerType === "touch")
            scree._scree_finger(event.pointerId, phase, ...pixelOf(canvas, event), (performance.now() - event.timeStamp) / 1000);
        else sendMouse(event);
        if (type === "pointerup") settle();
    }));
    canvas.addEventListener("pointerleave", (event) => event.pointerType === "touch" || scree._scree_leave());
    // This keeps the browser from following a tap with a click, which would take the focus from a text field.
    canvas.addEventListener("touchend", (event) => event.preventDefault());
    // The mouse's back and forward buttons would leave the game.
    canvas.addEventListener("mouseup", (event) => event.button < buttonCount || event.preventDefault());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        event.stopPropagation();
        const notch = event.ctrlKey && event.deltaMode === 0 ? pixelsInPinchNotch : notchSizes[event.deltaMode];
        scree._scree_move_mouse(...pixelOf(canvas, event));
        scree._scree_wheel(Math.max(-1, Math.min(1, -event.deltaY / notch)), modifiersOf(event));
    }, { passive: false });
}

/** The keyboard. Its key codes follow the layout, and are the Latin ones on a layout that has no Latin letters. */
export class Keyboard {
    /** @param {Scree} scree @param {() => void} settle acts on the input at once */
    constructor(scree, settle) {
        this.scree = scree;
        this.settle = settle;
        /** @type {Set<number>} */
        this.held = new Set();
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        // AltGr, which types characters, arrives as Ctrl and Alt together.
        const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey;
        const typed = !isShortcut && [...event.key].length === 1 ? event.key.codePointAt(0) ?? 0 : 0;
        this.scree._scree_key(event.keyCode, true, event.repeat, modifiersOf(event), typed);
        this.held.add(event.keyCode);
        // A Mac does not report the release of a key that was pressed with Cmd.
        if (event.metaKey) this.release(event.keyCode);
        // The clipboard's text comes with the paste event that follows this one.
        if (isShortcut && event.keyCode === keyCodeOfV) return;
        // The game's shortcuts replace the browser's. Those that close a tab cannot be replaced, so the page
        // saves when it closes.
        event.preventDefault();
        this.settle();
    }

    /** @param {number} keyCode */
    release(keyCode) {
        if (this.held.delete(keyCode)) this.scree._scree_key(keyCode, false, false, 0, 0);
    }

    releaseAll() {
        for (const keyCode of this.held) this.release(keyCode);
    }
}

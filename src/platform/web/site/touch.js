// Touch input. One finger acts as the mouse, but scrolls a panel if it starts by moving up or down. Two fingers
// zoom and pan.

/** How far a finger may move, in pixels, and still count as a tap. */
const tapSlop = 8;
/** The milliseconds in which a second finger may join, before the first one starts to paint. */
const pressDelay = 90;

/** @typedef {{x: number, y: number}} Place */

/** @param {HTMLCanvasElement} canvas @param {Scree} scree */
export function listenToTouch(canvas, scree) {
    /** @type {"none" | "waiting" | "pressing" | "scrolling" | "pinching"} */
    let gesture = "none";
    let last = { x: 0, y: 0, span: 0 };
    let timer = 0;

    const overPanel = () => scree._scree_is_over_panel(last.x * devicePixelRatio, last.y * devicePixelRatio);
    /** @param {string} type @param {Place} place */
    const mouse = (type, { x, y }) => canvas.dispatchEvent(new MouseEvent(type, { clientX: x, clientY: y, bubbles: true }));

    function press() {
        if (gesture !== "waiting") return;
        gesture = "pressing";
        mouse("mousedown", last);
    }

    /** @param {TouchList} touches */
    function measure(touches) {
        const first = touches[0];
        const second = touches[1] ?? first;
        const span = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
        return { x: (first.clientX + second.clientX) / 2, y: (first.clientY + second.clientY) / 2, span };
    }

    /** @param {TouchList} touches */
    function begin(touches) {
        clearTimeout(timer);
        if (gesture === "pressing") mouse("mouseup", last);
        last = measure(touches);
        gesture = touches.length > 1 ? "pinching" : "waiting";
        if (gesture === "pinching") return;
        mouse("mousemove", last);
        timer = setTimeout(press, overPanel() ? 4 * pressDelay : pressDelay);
    }

    /** @param {TouchList} touches */
    function move(touches) {
        const now = measure(touches);
        const [across, down] = [now.x - last.x, now.y - last.y];
        if (gesture === "waiting") {
            if (Math.hypot(across, down) < tapSlop) return;
            if (overPanel() && Math.abs(down) > Math.abs(across)) gesture = "scrolling";
            press();
        }
        const scale = devicePixelRatio;
        if (gesture === "pressing") mouse("mousemove", now);
        if (gesture === "scrolling") canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -down, bubbles: true }));
        if (gesture === "pinching" && now.span > 0 && last.span > 0)
            scree._scree_pinch(now.x * scale, now.y * scale, across * scale, down * scale, now.span / last.span);
        last = now;
    }

    /** @param {TouchList} touches */
    function end(touches) {
        press();
        if (gesture === "pressing") {
            mouse("mouseup", last);
            setTimeout(askForWords, 4 * pressDelay);
        }
        if (touches.length === 0) gesture = "none";
        else last = measure(touches);
    }

    /** A canvas cannot bring up the on-screen keyboard, so text is asked for in a prompt. */
    function askForWords() {
        if (!scree._scree_is_typing()) return;
        for (const letter of prompt("Type here") ?? "")
            canvas.dispatchEvent(new KeyboardEvent("keypress", { charCode: letter.codePointAt(0), bubbles: true }));
    }

    for (const [type, handle] of Object.entries({ touchstart: begin, touchmove: move, touchend: end, touchcancel: end })) {
        const listener = (/** @type {Event} */ event) => {
            if (event.target !== canvas) return;
            // The event is kept from Emscripten's own handler, which supports only one finger.
            event.stopPropagation();
            event.preventDefault();
            handle(/** @type {TouchEvent} */ (event).touches);
        };
        addEventListener(type, listener, { capture: true, passive: false });
    }
}

/**
 * A real input element, which lies over the program's text field while that has the focus. So the browser
 * provides the on-screen keyboard, the selection, the clipboard and input methods.
 */
export class Field {
    /** @param {HTMLInputElement} input @param {Scree} scree */
    constructor(input, scree) {
        this.input = input;
        this.scree = scree;
        /** The id of the program's field, or 0 if none has the focus. */
        this.id = 0;
        input.oninput = () => scree.ccall("scree_set_text", null, ["string"], [input.value]);
        // The input stays the active element when it is the whole window that has lost the focus.
        input.onblur = () => document.activeElement === input || this.stop();
    }

    /** @param {number} id @param {string} text @param {boolean} isNumber @param {number[]} box in the canvas's pixels */
    show(id, text, isNumber, ...box) {
        const [left, top, width, height] = box.map((pixels) => `${pixels / devicePixelRatio}px`);
        Object.assign(this.input.style, { left, top, width, height });
        if (id === this.id) return;
        this.id = id;
        // An iPhone's keypad for decimals has no minus sign, so a number gets the full keyboard's digits.
        Object.assign(this.input, { type: isNumber ? "number" : "text", value: text, hidden: false });
        this.input.focus({ preventScroll: true });
        this.input.select();
    }

    hide() {
        if (this.id === 0) return;
        this.id = 0;
        this.input.blur();
        this.input.hidden = true;
    }

    stop() {
        if (this.id === 0) return;
        this.hide();
        this.scree._scree_stop_typing();
    }

    /** Whether a key is for the game, although the input has the focus.
     * @param {KeyboardEvent} event */
    static passesOn(event) {
        return !event.isComposing && /^(Enter|Escape|Tab|F\d+)$/.test(event.key);
    }
}

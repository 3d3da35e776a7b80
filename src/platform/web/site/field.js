/**
 * A real input element, which lies over the program's text field while that has the focus. So the browser
 * provides the on-screen keyboard, the selection, the clipboard and input methods. A script gets a text area.
 */
export class Field {
    /** @param {HTMLInputElement} line @param {HTMLTextAreaElement} code @param {Scree} scree */
    constructor(line, code, scree) {
        this.line = line;
        this.code = code;
        /** @type {HTMLInputElement | HTMLTextAreaElement} The one of the two that is in use. */
        this.input = line;
        this.scree = scree;
        /** The id of the program's field, or 0 if none has the focus. */
        this.id = 0;
        for (const input of [line, code]) {
            input.oninput = () => this.send();
            // The input stays the active element when it is the whole window that has lost the focus.
            input.onblur = () => document.activeElement === input || input !== this.input || this.stop();
        }
        code.onscroll = () => scree._scree_scroll_text(code.scrollTop * devicePixelRatio);
    }

    /** Takes a key that is not for the game. In a script, Tab indents.
     * @param {KeyboardEvent} event */
    press(event) {
        if (this.input !== this.code || event.key !== "Tab") return;
        event.preventDefault();
        this.code.setRangeText("  ", this.code.selectionStart, this.code.selectionEnd, "end");
        this.send();
    }

    send() {
        this.scree.ccall("scree_set_text", null, ["string"], [this.input.value]);
    }

    /**
     * Lengths are in the canvas's pixels. Only a field for code has a line height.
     * @param {number} id @param {string} text @param {boolean} isNumber @param {number} lineHeight @param {number[]} box
     */
    show(id, text, isNumber, lineHeight, ...box) {
        const input = lineHeight > 0 ? this.code : this.line;
        const [pitch, left, top, width, height] = [lineHeight, ...box].map((pixels) => `${pixels / devicePixelRatio}px`);
        Object.assign(input.style, { left, top, width, height, lineHeight: lineHeight > 0 ? pitch : "" });
        if (id === this.id) return;
        this.hide();
        this.id = id;
        this.input = input;
        // An iPhone's keypad for decimals has no minus sign, so a number gets the full keyboard's digits.
        this.line.type = isNumber ? "number" : "text";
        Object.assign(input, { value: text, hidden: false });
        input.focus({ preventScroll: true });
        if (input === this.line) input.select();
        else this.scree._scree_scroll_text(input.scrollTop * devicePixelRatio);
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
    passesOn(event) {
        const keys = this.input === this.code ? /^(Escape|F\d+)$/ : /^(Enter|Escape|Tab|F\d+)$/;
        return !event.isComposing && keys.test(event.key);
    }
}

/** Where the controls and the world are on the canvas, in CSS pixels. The browser tests find their way by this. */
export class Layout {
    constructor() {
        /** @type {{label: string, isCaption: boolean, box: number[]}[]} */
        this.controls = [];
        this.world = { x: 0, y: 0, zoom: 1 };
    }

    /** @param {string} label @param {number} isCaption @param {number[]} box its left, top, width and height */
    addControl(label, isCaption, ...box) {
        this.controls.push({ label, isCaption: isCaption !== 0, box: box.map((pixels) => pixels / devicePixelRatio) });
    }

    /** @param {number} x @param {number} y @param {number} zoom */
    placeWorld(x, y, zoom) {
        this.world = { x: x / devicePixelRatio, y: y / devicePixelRatio, zoom: zoom / devicePixelRatio };
    }
}

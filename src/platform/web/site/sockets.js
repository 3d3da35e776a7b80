/** @typedef {{socket?: WebSocket, inbox: Uint8Array[], bytes: number, unsent: Uint8Array[], hasEnded: boolean}} Connection */

/** The page's WebSockets, which browser.cpp polls by their numbers. */
export class Sockets {
    constructor() {
        /** @type {Map<number, Connection>} */
        this.all = new Map();
        this.lastId = 0;
    }

    /** @param {number} id */
    get(id) {
        return /** @type {Connection} */ (this.all.get(id));
    }

    /** @param {string} url @param {number} longestMessage */
    open(url, longestMessage) {
        /** @type {Connection} */
        const connection = { inbox: [], bytes: 0, unsent: [], hasEnded: false };
        this.all.set(++this.lastId, connection);
        try {
            const socket = (connection.socket = new WebSocket(url));
            socket.binaryType = "arraybuffer";
            socket.onopen = () => connection.unsent.splice(0).forEach((message) => socket.send(message));
            socket.onclose = () => (connection.hasEnded = true);
            socket.onmessage = ({ data }) => {
                connection.bytes += data.byteLength;
                // Text has no length in bytes, and so fails these comparisons too.
                if (data.byteLength <= longestMessage && connection.bytes <= 4 * longestMessage) connection.inbox.push(new Uint8Array(data));
                else socket.close();
            };
        } catch (error) {
            // A page that came over https may not open a plain WebSocket.
            connection.hasEnded = true;
        }
        return this.lastId;
    }

    /** @param {number} id @param {Uint8Array} message */
    send(id, message) {
        const { socket, unsent } = this.get(id);
        if (socket?.readyState === WebSocket.OPEN) socket.send(message);
        else unsent.push(message);
    }

    /**
     * Returns -1 if there is no message.
     * @param {number} id
     */
    nextSize(id) {
        return this.get(id).inbox[0]?.length ?? -1;
    }

    /** @param {number} id */
    take(id) {
        this.get(id).bytes -= this.nextSize(id);
        return this.get(id).inbox.shift();
    }

    /** @param {number} id */
    bytesWaiting(id) {
        return this.get(id).socket?.bufferedAmount ?? 0;
    }

    /** @param {number} id */
    hasEnded(id) {
        return this.get(id).hasEnded && this.get(id).inbox.length === 0;
    }

    /** @param {number} id */
    close(id) {
        this.get(id).socket?.close();
        this.all.delete(id);
    }
}

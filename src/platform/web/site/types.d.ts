// The program's interface, as main.cpp and Emscripten export it.
interface Scree {
    FS: {
        readdir(folder: string): string[];
        stat(path: string): { mode: number; mtime: Date };
        isDir(mode: number): boolean;
        mkdirTree(folder: string): void;
        readFile(path: string): Uint8Array;
        writeFile(path: string, contents: Uint8Array | string): void;
        unlink(path: string): void;
        rmdir(folder: string): void;
        chdir(folder: string): void;
        utime(path: string, read: number, written: number): void;
    };
    ccall(name: string, result: null, types: string[], values: string[]): void;
    _scree_start(): void;
    _scree_frame(): void;
    _scree_resize(width: number, height: number): void;
    _scree_move_mouse(x: number, y: number): void;
    _scree_leave(): void;
    _scree_button(button: number, down: boolean, modifiers: number): void;
    _scree_wheel(notches: number, modifiers: number): void;
    _scree_finger(finger: number, phase: number, x: number, y: number, age: number): void;
    _scree_key(keyCode: number, down: boolean, repeat: boolean, modifiers: number, typed: number): void;
    _scree_settle(): void;
    _scree_report_field(): void;
    _scree_scroll_text(pixels: number): void;
    _scree_stop_typing(): void;
    _scree_report_layout(): void;
    _scree_keep_work(): number;
}

declare function loadScree(settings: object): Promise<Scree>;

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
    _scree_pinch(x: number, y: number, across: number, down: number, zoom: number): void;
    _scree_is_over_panel(x: number, y: number): number;
    _scree_is_typing(): number;
    _scree_keep_work(): number;
}

declare function loadScree(settings: object): Promise<Scree>;

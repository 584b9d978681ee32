// The build writes built.js. `Runtime` in runtime.py says what each of these is.

export const pyodide: string;
export const standard_library: string;
export const first: string;
export const packs: Record<string, string[]>;
export const preloaded: string[];
export const sizes: Record<string, number>;
export const lock: object;
export const ready_made: [name: string, request: object, reply: object][];

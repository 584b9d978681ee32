// Runs prepare.py in the browser's Python, which alone can make that Python's bytecode.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [work, script] = process.argv.slice(2);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/work", work);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

// Python, NumPy and the real ex8lib, away from the page so that they can be stopped.
import { loadPyodide } from "../vendor/pyodide/pyodide.js";
import createPyodideModule from "../vendor/pyodide/pyodide.asm.js";

const PYODIDE = new URL("../vendor/pyodide/", location).href;

async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.arrayBuffer();
}

// Pyodide would wait for ever if its file were missing, or if the host did not know what .wasm is.
const wasm = get(`${PYODIDE}pyodide.asm.wasm`);
WebAssembly.instantiateStreaming = async (_, imports) => WebAssembly.instantiate(await wasm, imports);

const ready = Promise.all([
  wasm.then(() => loadPyodide({ indexURL: PYODIDE, createPyodideModule })),
  ...["cell.py", `${PYODIDE}numpy.zip`, "ex8lib.zip"].map(get),
]).then(([pyodide, cell, ...packages]) => {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of packages) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.FS.writeFile(`${extractDir}/cell.py`, new Uint8Array(cell));
  return pyodide.pyimport("cell").answer;
});
ready.catch(() => {}); // it may fail before the first message, which reports that

onmessage = async ({ data }) => {
  try {
    const answer = await ready;
    postMessage({ started: true });
    postMessage(JSON.parse(answer(JSON.stringify(data))));
  } catch (error) {
    console.error(error);
    postMessage({ failed: true });
  }
};

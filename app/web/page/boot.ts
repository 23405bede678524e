// Starts the worker while the browser is still reading the rest of the page.

window.worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
const parser = new MutationObserver(() => {
  if (!document.getElementById("start")) return;
  worker.postMessage(document.getElementById("engine")?.textContent);
  parser.disconnect();
});
parser.observe(document.body, { childList: true });

export {};

// Files come in and go out through the browser, and never leave the machine.
import { listen, send, state } from "./engine";

export function download(name: string, content: Blob) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function open(files: Iterable<File>) {
  // One byte more than the limit is enough for the engine to refuse it.
  const read = async (file: File) => ({
    name: file.name,
    bytes: new Uint8Array(await file.slice(0, (state.fileLimit ?? Infinity) + 1).arrayBuffer()),
  });
  const all = [...files];
  if (all.length > 0) send("open", await Promise.all(all.slice(0, all.length === 2 ? 2 : 1).map(read)));
}

export function followFiles() {
  listen(
    ({ file }) =>
      file && download(file.name, new Blob([file.bytes.slice()], { type: "application/octet-stream" })),
  );
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void open(event.dataTransfer?.files ?? []);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!clipboardData || (target instanceof HTMLInputElement && target.type === "text")) return;
    // A spreadsheet also offers its cells as a picture.
    const text = clipboardData.getData("text/plain");
    void open(text.includes("\n") ? [new File([text], "Pasted table")] : clipboardData.files);
  });
  addEventListener("beforeunload", (event) => state.unsaved && event.preventDefault());
}

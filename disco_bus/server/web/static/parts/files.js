// A message's files. The browser never opens one: an image is drawn on a canvas, text becomes a text node, and a download
// has no type. So the page needs no `blob:` in its policy, and nothing in a file can run.

import { bytesOf } from "../lib/api.js";
import { html, useEffect, useRef, useState } from "../lib/html.js";
import { useNear } from "../lib/load.js";

const IMAGES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
const MOST_IMAGE_BYTES = 10 * 2 ** 20;
const MOST_PIXELS_A_SIDE = 1600;
const TEXT_BYTES = 16 * 2 ** 10;

export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const fileCount = ({ files }) => `${files.length} ${files.length === 1 ? "file" : "files"}`;

function sizeOf(bytes) {
  const [unit, size] = [["GiB", 2 ** 30], ["MiB", 2 ** 20], ["KiB", 2 ** 10]].find(([, size]) => bytes >= size) ?? [];
  return unit ? `${(bytes / size).toFixed(1)} ${unit}` : `${bytes} ${bytes === 1 ? "byte" : "bytes"}`;
}

/** The bytes decide, since a log or a patch often comes with no type. Null for what is not text. */
function textOf(bytes, isCut) {
  const decode = (encoding) => new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes, { stream: isCut });
  const utf16 = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2)];
  if (utf16) return decode(utf16);
  if (bytes.includes(0)) return null;
  try {
    return decode("utf-8");
  } catch {
    return decode("windows-1252");
  }
}

async function previewOf(file, signal) {
  if (IMAGES.includes(file.media_type)) {
    if (file.size > MOST_IMAGE_BYTES) return { note: `An image of over ${sizeOf(MOST_IMAGE_BYTES)} has no preview.` };
    const blob = await bytesOf(file, { signal });
    return createImageBitmap(blob).then((image) => ({ image }), () => ({ note: "This is not an image that the browser can read." }));
  }
  if (file.size === 0 || file.media_type === "application/pdf") return {};
  const isCut = file.size > TEXT_BYTES;
  const text = textOf(new Uint8Array(await (await bytesOf(file, { length: TEXT_BYTES, signal })).arrayBuffer()), isCut);
  return { text, note: text && isCut && `The first ${sizeOf(TEXT_BYTES)}.` };
}

export const Files = ({ files }) => files?.length > 0 && html`<ul class="files">${files.map((file) => html`<${File} key=${file.id} file=${file} />`)}</ul>`;

function File({ file }) {
  const element = useRef();
  const near = useNear(element);
  const [preview, setPreview] = useState(null);
  const [saving, setSaving] = useState({});
  useEffect(() => {
    if (!near || preview) return;
    const leaving = new AbortController();
    previewOf(file, leaving.signal).then(setPreview, (error) => leaving.signal.aborted || setPreview({ note: error.message }));
    return () => leaving.abort();
  }, [near]);
  function download() {
    if (saving.busy) return;
    setSaving({ busy: true });
    bytesOf(file).then((blob) => (save(file.name, blob), setSaving({})), (error) => setSaving({ error }));
  }
  return html`<li ref=${element}>
    <div class="file">
      <span><bdi>${file.name}</bdi> <small>${sizeOf(file.size)}</small></span>
      <button type="button" aria-label="Save ${file.name}" aria-disabled=${Boolean(saving.busy)} onClick=${download}>${saving.busy ? "Saving…" : "Save"}</button>
    </div>
    ${saving.error && html`<p class="bad" role="alert">${saving.error.message}</p>`}
    ${preview?.image && html`<${Picture} image=${preview.image} name=${file.name} />`}
    ${preview?.text && html`<pre tabindex="0">${preview.text}</pre>`}
    ${preview?.note && html`<small>${preview.note}</small>`}
  </li>`;
}

function Picture({ image, name }) {
  const canvas = useRef();
  const [width, height] = useRef(fitted(image)).current; // A closed image has no size.
  useEffect(() => {
    Object.assign(canvas.current.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, width, height);
    image.close();
  }, [image]);
  return html`<canvas ref=${canvas} width=${width} height=${height} role="img" aria-label=${name} />`;
}

function fitted({ width, height }) {
  const scale = Math.min(1, MOST_PIXELS_A_SIDE / Math.max(width, height));
  return [width, height].map((side) => Math.max(1, Math.round(side * scale)));
}

import { fill } from "/scripts/dom.js";
import { button, link } from "/scripts/parts.js";
import { tr } from "/scripts/text.js";
import { call, tell } from "./common.js";

export const decoded = (bytes, type) => new Blob([Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0))], { type });

export const encoded = (blob) =>
  new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result.split(",").pop()) }).readAsDataURL(blob));

const files = new Map();

/** The type is one that the plugin vouches for, so nothing here can be a page or a script. */
export async function stored({ id, name, type, size }) {
  // A phone's thumbnail is replaced once the whole picture has come.
  if (files.get(id)?.blob.size !== size) {
    const blob = decoded((await call("attachment", { id })).bytes, type);
    files.set(id, { name, blob, url: URL.createObjectURL(blob) });
  }
  return files.get(id);
}

export function player({ name, blob, url }) {
  const kind = blob.type.split("/")[0];
  if (kind === "image") return fill("sms-image", { player: { src: url, alt: name } });
  const download = link(name, url, { download: name });
  return ["audio", "video"].includes(kind) ? fill(`sms-${kind}`, { player: { src: url }, name: download }) : download;
}

/** Like `player`, and a tap on a picture opens it. */
export function thumbnail(file) {
  if (!file.blob.type.startsWith("image/")) return player(file);
  return button(player(file), () => tell(file.name, [player(file), link(tr("Save"), file.url, { download: file.name })]), { class: "picture" });
}

/** A camera's picture is larger than any carrier takes, so it is made smaller. Null for a file that cannot be sent. */
export async function prepared(file, room) {
  if (!/^(image\/(jpeg|png|gif|webp)|audio\/|video\/)/.test(file.type)) return null;
  let [name, blob] = [file.name, file];
  const picture = file.size > room && file.type !== "image/gif" && (await createImageBitmap(file).catch(() => null));
  if (picture) {
    const scale = Math.min(1, 1280 / Math.max(picture.width, picture.height));
    const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    [name, blob] = [name.replace(/\.\w+$/, "") + ".jpg", await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 })];
  }
  return { name, blob, url: URL.createObjectURL(blob) };
}

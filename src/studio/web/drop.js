import * as api from "./api.js";
import { byId, hideToast, input, toast } from "./dom.js";
import { t } from "./text.js";

/** @import { PageId } from "./types" */

const MEGABYTE = 1e6;

/** @param {DragEvent} event */
const holdsFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

/**
 * Sends dropped and chosen files to the server.
 * @param {number} limit In bytes. @param {(id: PageId, name: string) => void} open
 */
export function acceptFiles(limit, open) {
  /** @param {File[]} files */
  async function send(files) {
    hideToast();
    byId("open-file").ariaBusy = "true";
    for (const file of files) {
      try {
        if (file.size > limit) throw new Error(t("tooLarge", limit / MEGABYTE));
        open(await api.upload(file), file.name);
      } catch (error) {
        toast(t("cannotUpload", file.name), error);
      }
    }
    byId("open-file").ariaBusy = "false";
  }

  const chooser = input("file");
  byId("open-file").onclick = () => chooser.click();
  chooser.onchange = () => {
    send([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) byId("drop").hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    byId("drop").hidden = true;
    send([...(event.dataTransfer?.files ?? [])]);
  });
}

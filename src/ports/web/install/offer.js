// Lets the page be installed and played offline, if this folder's other files stand beside it. The
// page names none of them until the worker runs, so that it also works alone.
import { make } from "../ui/dom.js";

export async function offerToInstall() {
  if ("hosted" in document.documentElement.dataset) {
    return; // `twobit host` serves nothing else
  }
  try {
    await navigator.serviceWorker.register("worker.js");
  } catch {
    return; // it is alone, on a disk, or served without HTTPS
  }
  document.head.append(
    make("link", { rel: "manifest", href: "manifest.json" }),
    make("link", { rel: "apple-touch-icon", href: "icon-192.png" }),
  );
}

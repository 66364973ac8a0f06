// A link that carries the whole tree, as compressed SGF.

import { compress } from "../bytes.js";
import { words } from "../languages/words.js";
import { linkTo, LONGEST_LINK } from "../state/link.js";
import { toSgf } from "../state/sgf.js";
import { byId, onPress, show, write } from "./dom.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function offerSharing(app) {
  const box = byId("link", HTMLInputElement);

  onPress("share", async () => {
    app.save();
    const line = new URL(linkTo(app.study, app.mode, app.settings.level), location.href).href;
    const whole = app.study.library ? "" : `${line}&tree=${await compress(toSgf(app.study))}`;
    const fits = whole && whole.length <= LONGEST_LINK;
    box.value = fits ? whole : line;
    write("link-note", fits ? words().linkHasTree : words().linkTooLong);
    write("copy-link", words().copyLink);
    // A page that is not served over HTTPS has no clipboard.
    show({ "copy-link": navigator.clipboard });
    byId("share-dialog", HTMLDialogElement).showModal();
    // Its start shows that it is a link, and its end does not.
    box.setSelectionRange(0, box.value.length, "backward");
    box.scrollLeft = 0;
  });

  onPress("copy-link", () =>
    navigator.clipboard.writeText(box.value).then(
      () => write("copy-link", words().copied),
      () => box.select(),
    ),
  );
}

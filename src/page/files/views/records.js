// Opening saved games that are pasted, dropped or chosen, and saving the tree. The server reads their formats.

import { Refusal } from "../api.js";
import { toBase64 } from "../bytes.js";
import { refusalInWords } from "../languages/refusals.js";
import { words } from "../languages/words.js";
import { Query } from "../query.js";
import { readStudy } from "../reader.js";
import { toSgf } from "../state/sgf.js";
import { goTo, RULES } from "../state/study.js";
import { recallTwin } from "../storage.js";
import { byId, fill, html, menu, onPress, write } from "./dom.js";
import { showNews } from "./notice.js";
import { ruleOptions, sizeOptions } from "./rules.js";

/** @import { App } from "../app.js" */
/** @import { Tree } from "../state/tree.js" */
/** @import { Schemas } from "../schemas.js" */

/** The page's own links are no records to the server. */
const OWN_LINK = /^\s*https?:\S*(#(?:rule|size|black|white|moves)=\S+)\s*$/;
/** Those that players' programs write. */
const ENCODINGS = ["UTF-8", "GB18030", "Big5", "Shift_JIS", "EUC-KR", "windows-1251", "windows-1252", "windows-1258"];
/** How long a download may take to begin. */
const DOWNLOAD_MS = 60_000;

export class Records {
  #app;
  #onGame;
  #reading;
  #dialog = byId("open-dialog", HTMLDialogElement);
  #box = byId("record", HTMLTextAreaElement);
  #gameNumber = byId("record-game", HTMLInputElement);
  /** @type {{source: string | File, isFromDialog: boolean} | undefined} */
  #wanted;
  /** @type {File | undefined} One that was refused, to be tried again with other choices. */
  #refusedFile;

  /**
   * @param {App} app
   * @param {() => void} onGame Called once a plain game is on the board.
   */
  constructor(app, onGame) {
    this.#app = app;
    this.#onGame = onGame;
    this.#reading = new Query(app, { isOneOff: true });
    const chooser = byId("file", HTMLInputElement);
    onPress("open", () => this.#dialog.showModal());
    onPress("open-here", () => this.#dialog.showModal());
    onPress("save", () => this.#save());
    onPress("read-record", () => {
      const source = this.#box.value.trim() ? this.#box.value : this.#refusedFile;
      if (source) this.#open(source);
      else chooser.click();
    });
    onPress("choose-file", () => chooser.click());
    chooser.addEventListener("change", () => {
      this.#take(chooser.files, "");
      chooser.value = "";
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return;
      this.#clearChoices();
      if (this.#wanted?.isFromDialog) this.#wanted = undefined;
      app.draw();
    });

    document.addEventListener("paste", ({ target, clipboardData }) => {
      if (!isField(target) || clipboardData?.files.length)
        this.#take(clipboardData?.files, clipboardData?.getData("text/plain"));
    });
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
    document.addEventListener("drop", (event) => {
      document.body.classList.remove("dropping");
      if (isField(event.target) && !event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.#take(event.dataTransfer?.files, event.dataTransfer?.getData("text/plain"));
    });
  }

  draw() {
    const wanted = this.#wanted;
    fill("record-rule", [["", words().asSaved], ...ruleOptions()]);
    fill("record-size", [["", words().asSaved], ...sizeOptions()]);
    fill("record-encoding", [["", words().asSaved], ...ENCODINGS.map((name) => [name, name])]);
    this.#reading.about(wanted);
    if (wanted) this.#reading.run((signal) => this.#read(wanted.source, signal));
    document.body.ariaBusy = String(this.#reading.status === "running");
  }

  /**
   * @param {FileList | null | undefined} files
   * @param {string | undefined} text
   */
  #take(files, text = "") {
    if (files && files.length > 1) this.#complain(words().oneFile);
    else if (files?.length || text.trim()) this.#open(files?.[0] ?? text);
  }

  /** @param {string | File} source */
  #open(source) {
    const [, fragment] = (typeof source === "string" && OWN_LINK.exec(source)) || [];
    this.#wanted = fragment ? undefined : { source, isFromDialog: this.#dialog.open };
    write("record-error", "");
    this.#app.draw();
    if (!fragment) return;
    this.#finish();
    location.hash = fragment;
  }

  /**
   * @param {string | File} source
   * @param {AbortSignal} signal
   */
  async #read(source, signal) {
    const app = this.#app;
    try {
      const { study, warning } = await readStudy(app.client, await this.#positionOf(source, signal), signal);
      // A puzzle has no moves to review, and an annotated tree is for reading first.
      const isGame = study.path.length > 0 && isPlainLine(study.tree);
      this.#finish();
      app.save();
      const own = recallTwin(study) ?? study;
      app.open(
        { ...goTo(own, study.path), name: source instanceof File ? source.name : own.name },
        {
          mode: isGame ? "review" : "analyse",
          warning,
        },
      );
      if (isGame && !own.reviews.some(({ isComplete }) => isComplete)) this.#onGame();
    } catch (error) {
      if (signal.aborted || !(error instanceof Refusal || error instanceof DOMException)) throw error;
      const { text, mayPass } = error instanceof Refusal ? refusalInWords(error) : { text: words().unreadableFile };
      if (mayPass && !this.#dialog.open) throw error;
      this.#refuse(source, text, error instanceof Refusal && error.code === "invalid_record");
    }
  }

  /**
   * @param {string | File} source
   * @param {AbortSignal} signal
   * @returns {Promise<Schemas["Position"]>}
   */
  async #positionOf(source, signal) {
    const choices = {
      rule: RULES.find((name) => name === menu("record-rule").value),
      size: Number(menu("record-size").value) || undefined,
      game: this.#gameNumber.value ? Number(this.#gameNumber.value) : undefined,
    };
    const { max_body_bytes: max_bytes, max_file_bytes } = await this.#app.client.limits(signal);
    if (typeof source === "string" ? source.length > max_bytes : source.size > max_file_bytes)
      throw new Refusal("body_too_large", { reason: "body_too_large", params: { max_bytes, max_file_bytes } });
    if (typeof source === "string") return { record: source, ...choices };
    const encoding = menu("record-encoding").value || undefined;
    return { record_base64: toBase64(new Uint8Array(await source.arrayBuffer())), encoding, ...choices };
  }

  /**
   * @param {string | File} source
   * @param {string} text
   * @param {boolean} mayBeMended By another rule or size, or by choosing one game.
   */
  #refuse(source, text, mayBeMended) {
    const isFile = source instanceof File;
    const showChoices = () => {
      if (isFile) [this.#refusedFile, this.#box.value] = [source, ""];
      else this.#box.value = source;
      if (!this.#dialog.open) this.#dialog.showModal();
      write("record-error", isFile ? `${source.name}: ${text}` : text);
    };
    // Text may have been pasted by mistake, so it opens nothing.
    if (this.#dialog.open || (isFile && mayBeMended)) showChoices();
    else showNews(text, mayBeMended ? { label: words().edit, run: showChoices } : undefined);
  }

  /** @param {string} text */
  #complain(text) {
    if (this.#dialog.open) write("record-error", text);
    else showNews(text);
  }

  #finish() {
    this.#box.value = "";
    this.#clearChoices();
    this.#dialog.close();
  }

  #clearChoices() {
    for (const choice of ["rule", "size", "encoding"]) menu(`record-${choice}`).value = "";
    this.#gameNumber.value = "";
    this.#refusedFile = undefined;
    write("record-error", "");
  }

  #save() {
    this.#app.save();
    const href = URL.createObjectURL(new Blob([toSgf(this.#app.study)], { type: "application/x-go-sgf" }));
    html("a", { href, download: `wuzi-${new Date().toISOString().slice(0, 10)}.sgf` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  }
}

/** @type {(node: Tree) => boolean} */
const isPlainLine = ({ comment, children, endsLine, isProof }) =>
  !(comment || endsLine || isProof) && children.length <= 1 && children.every(isPlainLine);

/** @param {EventTarget | null} target */
const isField = (target) =>
  target instanceof Element && target.matches("textarea, input[type=text], input[type=number]");

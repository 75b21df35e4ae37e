// The game under analysis: its changes, their undoing, and where they are kept.
//
// A change is first a draft in the browser. If the game is the library's, it is then sent until the
// library has it, even after its page is left.

import { ask, isRefusal } from "../api/client";
import type { Game, Tree } from "../api/types";
import { RETRY_MS } from "../hooks";
import type { Place } from "../tree";
import { type Draft, discardDraft, type Source, writeDraft } from "./drafts";
import { merged } from "./edits";

/** What befell the game, to be told until the next change. A number counts deleted moves. */
type News = "merged" | "orphaned" | number;

const shapeOf = ({ study }: Pick<Game, "study">) =>
  study.nodes.map(({ parent, text }) => `${parent} ${text}`).join();

export class OpenGame {
  news?: News;
  /** Why the library does not have the latest change yet. */
  error?: unknown;
  /** Whether the browser refused to keep the latest change. */
  isAtRisk = false;
  onChange = () => {};

  private past: Place[] = [];
  private future: Place[] = [];
  /** The tree that needs no keeping. */
  private saved?: Tree;
  private isSending = false;
  /** The trees that were sent with no answer, any of which the library may have. */
  private unanswered = new Set<string>();

  constructor(
    public source: Source,
    public draft?: Draft,
  ) {
    this.saved = draft ? undefined : source.tree;
    this.send();
  }

  get isSaved() {
    return this.source.tree === this.saved;
  }

  get canUndo() {
    return this.past.length > 0;
  }

  get canRedo() {
    return this.future.length > 0;
  }

  /** Changes what is looked at, and not the game. */
  view(change: Partial<Pick<Source, "at" | "viewer">>) {
    this.source = { ...this.source, ...change };
    this.onChange();
  }

  edit([tree, at]: Place, news?: News) {
    if (tree === this.source.tree) return this.view({ at });
    this.future = [];
    this.change([tree, at], this.past, news);
  }

  undo = () => this.change(this.past.pop(), this.future);
  redo = () => this.change(this.future.pop(), this.past);

  private change(place: Place | undefined, history: Place[], news?: News) {
    if (!place) return;
    history.push([this.source.tree, this.source.at]);
    this.source = { ...this.source, tree: place[0], at: place[1] };
    this.news = news;
    this.keep();
    this.send();
  }

  private keep() {
    if (this.isSaved && !this.isSending) discardDraft(this.draft);
    const needsDraft = !this.isSaved || this.isSending;
    const draft = needsDraft ? writeDraft(this.source, this.draft) : undefined;
    this.isAtRisk = needsDraft && !draft;
    if (!this.isAtRisk) this.draft = draft;
    this.onChange();
  }

  private async send() {
    if (this.isSending || this.isSaved || !this.source.stored) return;
    this.isSending = true;
    while (this.source.stored && !this.isSaved) {
      this.error = await this.put(this.source.stored).catch((error) => this.failed(error));
      this.onChange();
      if (this.error) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.isSending = false;
    this.keep();
  }

  private async put({ id, revision }: Pick<Game, "id" | "revision">) {
    const [{ tree }, path] = [this.source, { id }];
    // Until the answer comes, nobody knows what the library has.
    this.saved = undefined;
    this.unanswered.add(shapeOf(tree));
    try {
      const body = { revision, study: tree.study };
      this.accept(await ask("PUT /api/games/{id}", { path, body }), tree);
    } catch (error) {
      if (!isRefusal(error, "conflict")) throw error;
      this.reconcile(await ask("GET /api/games/{id}", { path }));
    }
  }

  private accept({ id, revision }: Game, saved?: Tree) {
    this.source = { ...this.source, stored: { id, revision } };
    this.saved = saved;
    this.unanswered.clear();
  }

  /** Goes on from what the library has. If that is another tab's work, both are kept. */
  private reconcile(game: Game) {
    if (this.unanswered.has(shapeOf(game))) return this.accept(game);
    const theirs = { study: game.study, frames: game.frames };
    const [tree, at] = merged(theirs, this.source.tree, this.source.at);
    this.source = { ...this.source, tree, at };
    // An earlier tree lacks the other tab's moves.
    [this.past, this.future, this.news] = [[], [], "merged"];
    this.accept(game, theirs);
  }

  /** Gives back an error that is worth another try. */
  private failed(error: unknown) {
    if (!isRefusal(error, "not_found")) return error;
    this.source = { ...this.source, id: undefined, stored: undefined };
    this.news = "orphaned";
    return undefined;
  }
}

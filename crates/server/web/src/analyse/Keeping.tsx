// What the person is told about where their work is.

import { useRedraw, useWindowEvent } from "../hooks";
import { IconButton } from "../parts/Icon";
import { Problem } from "../parts/Problem";
import { t } from "../preferences";
import { link } from "../routes";
import { frameAt, lineAfter, playersOf } from "../tree";
import { gameName, moveText, tagText } from "../words";
import { allDrafts, type Draft, discardDraft } from "./drafts";
import type { OpenGame } from "./OpenGame";

/** Whatever keeps a change from being safe, or else the latest news of the game. */
export function SaveNotice({ game }: { game: OpenGame }) {
  const { error, isAtRisk, news } = game;
  if (error || (isAtRisk && !game.source.stored)) {
    return (
      <div class="notice failing" role="status">
        <b>{error ? t.notSavedYet : t.draftRefused}</b>
        <Problem error={error} />
      </div>
    );
  }
  if (!news) return null;
  return (
    <p class="notice" role="status">
      {typeof news === "number" ? t.movesDeleted(news) : t.saveNews[news]}
    </p>
  );
}

function titleOf({ tree }: Draft) {
  const SHOWN_PLIES = 6;
  const moves = lineAfter(tree, 0)
    .slice(0, SHOWN_PLIES)
    .flatMap((at) => frameAt(tree, at).last ?? []);
  const players = playersOf(tree.study).flatMap((name) => tagText(name) ?? []);
  return players.join(" – ") || moves.map(moveText).join(" ") || gameName(tree.study.setup);
}

/** The drafts that are not on the board. */
export function Drafts({ game }: { game: OpenGame }) {
  const redraw = useRedraw();
  useWindowEvent("storage", redraw);
  const drafts = allDrafts().filter(({ name }) => name !== game.draft?.name);
  if (drafts.length === 0) return null;
  const discard = (draft: Draft) => {
    if (confirm(t.deleteForGood(titleOf(draft)))) discardDraft(draft);
    redraw();
  };
  return (
    <section class="card drafts">
      <h2>{t.drafts}</h2>
      <div class="scroll">
        {drafts.map((draft) => (
          <div key={draft.name} class="row">
            <a
              class="grow"
              href={
                draft.stored
                  ? link(["analyse", draft.stored.id])
                  : link(["analyse"], { draft: draft.name })
              }
            >
              <b>{titleOf(draft)}</b>
              <small>
                {gameName(draft.tree.study.setup)} ·{" "}
                {new Date(draft.changed).toLocaleString(t.locale, {
                  dateStyle: t.dateStyle,
                  timeStyle: "short",
                })}
              </small>
            </a>
            <IconButton name="trash" label={t.discardDraft} onClick={() => discard(draft)} />
          </div>
        ))}
      </div>
    </section>
  );
}

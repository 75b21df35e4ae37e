// What can be done with the game as a whole: keep it, export it, or open another.

import { useState } from "preact/hooks";
import { ask, stream } from "../api/client";
import type { Setup, Study } from "../api/types";
import { useAction, useTask } from "../hooks";
import { ImportForm } from "../library/Import";
import { Facts } from "../parts/controls";
import { download } from "../parts/files";
import { Icon, IconButton } from "../parts/Icon";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { link, redirect, setupLink } from "../routes";
import { frameAt, pathTo, playersOf, tagOf } from "../tree";
import { dateText, gameName, sideName, tagText } from "../words";
import { discardDraft } from "./drafts";
import type { OpenGame } from "./OpenGame";

export function About({ study }: { study: Study }) {
  const date = (tagOf(study, "Date") ?? tagOf(study, "UTCDate"))?.replaceAll(".??", "");
  const [first, second] = playersOf(study).map(tagText);
  return (
    <section class="card">
      <h2>{gameName(study.setup)}</h2>
      <Facts
        facts={[
          [sideName(study.setup.game, "first"), first],
          [sideName(study.setup.game, "second"), second],
          [t.result, tagOf(study, "Result")],
          [t.event, tagText(tagOf(study, "Event"))],
          [t.date, date && dateText(date)],
        ]}
      />
    </section>
  );
}

/** The position with, as operations of EPD, whatever else it takes to play it. */
function positionText(position: string, { armies, rules }: Setup) {
  const operations = [
    armies && `armies ${armies};`,
    rules && rules !== "Standard" && `rules ${rules};`,
  ];
  return [position, ...operations].filter(Boolean).join(" ");
}

export function Tools({ game, isReviewed }: { game: OpenGame; isReviewed: boolean }) {
  const { source } = game;
  const { study } = source.tree;
  const { at } = source;
  const { position } = frameAt(source.tree, at);
  const isChess = study.setup.game === "chess";
  const stem = playersOf(study).filter(Boolean).join(" - ") || "torre";
  const name = `${stem}.${isChess ? "pgn" : "txt"}`;
  const keep = useAction(async () => {
    const { draft } = game;
    const { id } = await ask("POST /api/studies", { body: study });
    discardDraft(draft);
    redirect(link(["analyse", id], { ply: pathTo(source.tree, at).length }));
  }, report);
  const sameArmies = study.setup.armies ? [{ ...study.setup, position: null }] : [];
  const boards: Setup[] = [{ game: "chess" }, ...sameArmies, { game: "towers" }];
  let keeping = t.saveToLibrary;
  if (source.stored) keeping = game.isSaved ? t.savedInLibrary : t.saving;

  // The review is written into the game as it stands now, with its latest variations.
  const [isExporting, setExporting] = useState(false);
  useTask(
    isExporting && "export",
    async (signal) => {
      const body = { study, game: source.id, lang: t.serverLanguage };
      const review = stream("POST /api/review", { body }, signal);
      download(name, (await review.finally(() => setExporting(false))).annotated);
    },
    report,
  );
  return (
    <>
      <section class="card tools">
        <input
          readOnly
          aria-label={t.position}
          value={positionText(position, study.setup)}
          onFocus={(event) => event.currentTarget.select()}
        />
        <a class="quiet" href={setupLink("play", { ...study.setup, position })}>
          <Icon name="play" />
          {t.playFromHere}
        </a>
        <IconButton
          spelled
          name="save"
          label={keeping}
          disabled={Boolean(source.stored)}
          onClick={keep}
        />
        <IconButton
          spelled
          name="download"
          label={isChess ? t.exportPgn : t.export}
          onClick={() =>
            ask("POST /api/export", { body: study }).then((text) => download(name, text), report)
          }
        />
        {isReviewed && (
          <IconButton
            spelled
            name="download"
            label={t.exportWithReview}
            disabled={isExporting}
            onClick={() => setExporting(true)}
          />
        )}
      </section>
      <section class="card">
        <ImportForm />
        <p class="links">
          {t.newBoard}
          {boards.map((setup) => (
            <a key={gameName(setup)} href={setupLink("analyse", setup)}>
              {gameName(setup)}
            </a>
          ))}
        </p>
      </section>
    </>
  );
}

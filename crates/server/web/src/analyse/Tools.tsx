// What can be done with the game as a whole: keep it, export it, or open another.

import { ask } from "../api/client";
import type { Review } from "../api/types";
import { ImportForm } from "../library/Import";
import { Facts } from "../parts/controls";
import { Icon, IconButton } from "../parts/Icon";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { go, link, setupLink } from "../routes";
import { remember } from "../storage";
import { frameAt, pathTo, playersOf, tagOf } from "../tree";
import { gameName, sideName, tagText } from "../words";
import type { Source } from "./useDocument";

function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function About({ source: { tree } }: { source: Source }) {
  const { study } = tree;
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
          [t.date, tagOf(study, "Date")?.replaceAll(".??", "")],
        ]}
      />
    </section>
  );
}

export function Tools({ source, at, review }: { source: Source; at: number; review?: Review }) {
  const { study } = source.tree;
  const { position } = frameAt(source.tree, at);
  const isChess = study.setup.game === "chess";
  const stem = playersOf(study).filter(Boolean).join(" - ") || "torre";
  const name = `${stem}.${isChess ? "pgn" : "txt"}`;
  const keep = async () => {
    const { id } = await ask("POST /api/studies", { body: study });
    remember(source.key, null, "sessionStorage");
    go(link(["analyse", id], { ply: pathTo(source.tree, at).length }));
  };
  return (
    <>
      <section class="card tools">
        <input
          readOnly
          aria-label={t.position}
          value={position}
          onFocus={(event) => event.currentTarget.select()}
        />
        <a class="quiet" href={setupLink("play", { ...study.setup, position })}>
          <Icon name="play" />
          {t.playFromHere}
        </a>
        <IconButton
          spelled
          name="save"
          label={source.stored ? t.savedInLibrary : t.saveToLibrary}
          disabled={Boolean(source.stored)}
          onClick={() => keep().catch(report)}
        />
        <IconButton
          spelled
          name="download"
          label={isChess ? t.exportPgn : t.export}
          onClick={() =>
            ask("POST /api/export", { body: study }).then((text) => download(name, text), report)
          }
        />
        {review && isChess && (
          <IconButton
            spelled
            name="download"
            label={t.exportWithReview}
            onClick={() => download(name, review.annotated)}
          />
        )}
      </section>
      <section class="card">
        <ImportForm />
        <p class="links">
          {t.newBoard}
          {(["chess", "towers"] as const).map((game) => (
            <a key={game} href={setupLink("analyse", { game })}>
              {gameName({ game })}
            </a>
          ))}
        </p>
      </section>
    </>
  );
}

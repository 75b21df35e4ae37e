// The buttons of a game. A button that appears never takes the place of one that was just there to
// be pressed, unless it does no harm.

import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Game, Play } from "../api/types";
import { useAction } from "../hooks";
import { Icon, IconButton } from "../parts/Icon";
import { report } from "../parts/Problem";
import { t } from "../preferences";
import { go, link } from "../routes";
import { other } from "../sides";
import type { Act } from "./useGame";

interface Props {
  game: Game;
  play: Play;
  act: Act;
}

const TakeBack = ({ play, act }: Omit<Props, "game">) => (
  <IconButton
    spelled
    name="undo"
    label={t.takeBack}
    disabled={!play.can_take_back}
    onClick={() => act("takeback")}
  />
);

export function DuringGame({ play, act, onHint }: Omit<Props, "game"> & { onHint: () => void }) {
  const [isResigning, setResigning] = useState(false);
  if (isResigning) {
    return (
      <div class="buttons">
        <button type="button" class="danger" onClick={() => act("resign")}>
          {t.yesResign}
        </button>
        <button type="button" class="quiet" onClick={() => setResigning(false)}>
          {t.playOn}
        </button>
      </div>
    );
  }
  return (
    <div class="buttons">
      <TakeBack play={play} act={act} />
      <IconButton
        spelled
        name="hint"
        label={t.hint}
        disabled={!play.legal.length}
        onClick={onHint}
      />
      <IconButton spelled name="flag" label={t.resign} onClick={() => setResigning(true)} />
    </div>
  );
}

export function AfterGame({ game, play, act }: Props) {
  const rematch = useAction(async () => {
    const { side, opponent, clock } = play;
    const body = { setup: game.study.setup, side: other(side), opponent, clock };
    go(link(["play", (await ask("POST /api/games", { body })).id]));
  }, report);
  return (
    <div class="buttons">
      {play.can_take_back && <TakeBack play={play} act={act} />}
      <IconButton spelled name="play" label={t.rematch} onClick={rematch} />
      <a class="quiet" href={link(["analyse", game.id], { review: true })}>
        <Icon name="graph" />
        {t.startReview}
      </a>
    </div>
  );
}

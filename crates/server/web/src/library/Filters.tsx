// The fields that narrow the library.

import type { GameName, LibraryQuery, Side } from "../api/types";
import { Select, Switch, TextField } from "../parts/controls";
import { t } from "../preferences";
import { SIDES } from "../sides";
import { sideName } from "../words";

export function SideSelect(props: {
  game: GameName;
  value?: Side;
  onChange: (side?: Side) => void;
}) {
  return (
    <Select
      label={props.game === "chess" ? t.colour : t.team}
      value={props.value ?? ""}
      options={[
        ["", t.any],
        ...SIDES.map((side): [string, string] => [side, sideName(props.game, side)]),
      ]}
      onChange={(value) => props.onChange(SIDES.find((side) => side === value))}
    />
  );
}

interface Props {
  filter: LibraryQuery;
  onChange: (part: LibraryQuery) => void;
}

export function Filters({ filter, onChange }: Props) {
  const field = <Name extends "result" | "from" | "to" | "opening" | "game" | "order">(
    name: Name,
  ) => ({
    value: filter[name] ?? "",
    onChange: (value: string) => onChange({ [name]: value }),
  });
  const isPersonal = filter.side || filter.result === "won" || filter.result === "lost";
  return (
    <section class="card filters">
      <SideSelect
        game={filter.game === "towers" ? "towers" : "chess"}
        value={filter.side}
        onChange={(side) => onChange({ side })}
      />
      <Select
        label={t.result}
        {...field("result")}
        options={[
          ["", t.any],
          ["won", t.won],
          ["lost", t.lost],
          ["1/2-1/2", t.drawn],
          ["1-0", "1-0"],
          ["0-1", "0-1"],
          ["*", t.noResult],
        ]}
      />
      <TextField label={t.fromDate} type="date" {...field("from")} />
      <TextField label={t.toDate} type="date" {...field("to")} />
      <TextField label={t.openingOrEco} {...field("opening")} />
      <Select
        label={t.game}
        {...field("game")}
        options={[
          ["", t.any],
          ["chess", t.chess],
          ["essence", t.essenceChess],
          ["towers", t.towers],
        ]}
      />
      <Select
        label={t.order}
        {...field("order")}
        options={[
          ["", t.latestChange],
          ["date", t.datePlayed],
        ]}
      />
      <Switch
        label={t.againstTorre}
        on={Boolean(filter.played)}
        onChange={(played) => onChange({ played })}
      />
      {filter.position && (
        <Switch label={t.withThatPosition} on onChange={() => onChange({ position: undefined })} />
      )}
      {isPersonal && <small>{t.whoseSide}</small>}
    </section>
  );
}

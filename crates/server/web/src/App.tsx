// The header, and the page that the address names.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Analyse } from "./analyse/Analyse";
import { Refusal } from "./api/client";
import type { Catalog } from "./api/types";
import { Practice } from "./coach/Practice";
import { ReportPage } from "./coach/ReportPage";
import { useAnswer, useRedraw, useWindowEvent } from "./hooks";
import { DropZone } from "./library/Import";
import { Library } from "./library/Library";
import { MatchList } from "./matches/MatchList";
import { MatchPage } from "./matches/MatchPage";
import { ReplayPage } from "./matches/ReplayPage";
import { Icon, IconButton } from "./parts/Icon";
import { Pending, Toast } from "./parts/Problem";
import { GamePage } from "./play/GamePage";
import { Lobby } from "./play/Lobby";
import { nextLanguage, prefer, preferences, t } from "./preferences";
import { currentRoute, link, type Route } from "./routes";

function Page({ route, catalog }: { route: Route; catalog: Catalog }) {
  const [section = "play", id, number] = route.path;
  switch (section) {
    case "play":
      if (id) return <GamePage id={id} />;
      return <Lobby query={route.query} catalog={catalog} />;
    case "analyse":
      return <Analyse route={route} catalog={catalog} />;
    case "matches":
      if (id && number) return <ReplayPage id={id} number={Number(number)} />;
      return id ? <MatchPage id={id} /> : <MatchList />;
    case "library":
      if (id === "report") return <ReportPage />;
      return id === "practice" ? <Practice /> : <Library />;
    default:
      return <Pending error={new Refusal("not_found")} />;
  }
}

export function App() {
  const redraw = useRedraw();
  const [visits, setVisits] = useState(0);
  useWindowEvent("hashchange", () => {
    scrollTo(0, 0);
    setVisits((count) => count + 1);
  });
  const choose: typeof prefer = (key, value) => {
    prefer(key, value);
    redraw();
  };
  const { data: catalog, error } = useAnswer("GET /api/catalog", {});
  const route = useMemo(currentRoute, [visits]);
  const section = route.path[0] ?? "play";
  const sections = Object.entries({
    play: t.play,
    analyse: t.analyse,
    matches: t.matches,
    library: t.library,
  });
  const title = sections.find(([name]) => name === section)?.[1];
  useEffect(() => {
    document.title = title ? `${title} · Torre` : "Torre";
  }, [title]);
  const next = nextLanguage();
  const isDark = preferences.theme === "dark";
  return (
    <>
      <header class="top">
        <a class="brand" href={link([])} aria-label="Torre">
          <Icon name="tower" />
          <span>Torre</span>
        </a>
        <nav>
          {sections.map(([name, label]) => (
            <a key={name} href={link([name])} aria-current={name === section ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <button
          type="button"
          class="quiet"
          aria-label={next.name}
          onClick={() => choose("lang", next.code)}
        >
          {next.code.toUpperCase()}
        </button>
        <IconButton
          name={isDark ? "sun" : "moon"}
          label={isDark ? t.lightTheme : t.darkTheme}
          onClick={() => choose("theme", isDark ? "light" : "dark")}
        />
      </header>
      {catalog ? <Page key={visits} route={route} catalog={catalog} /> : <Pending error={error} />}
      <DropZone />
      <Toast />
    </>
  );
}

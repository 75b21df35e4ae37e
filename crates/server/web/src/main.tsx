import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/stage.css";
import "./styles/boards.css";
import "./styles/towers.css";
import "./styles/moves.css";
import "./styles/pages.css";
import "./styles/matches.css";
import "./styles/coach.css";
import { render } from "preact";
import { App } from "./App";
import { applyPreferences } from "./preferences";

applyPreferences();
render(<App />, document.body.appendChild(document.createElement("div")));

// Puts the page together.

import { Client } from "./api.js";
import { App } from "./app.js";
import { words } from "./languages/words.js";
import { Address } from "./views/address.js";
import { AnalysePanel } from "./views/analyse.js";
import { offerEarlierGames } from "./views/games.js";
import { connectHeader } from "./views/header.js";
import { apiKey, askForKey } from "./views/key.js";
import { MoveList } from "./views/moves.js";
import { showTrouble } from "./views/notice.js";
import { PlayPanel } from "./views/play.js";
import { Records } from "./views/records.js";
import { ReviewPanel } from "./views/review.js";
import { RuleMenus } from "./views/rules.js";
import { offerSharing } from "./views/share.js";
import { Stage } from "./views/stage.js";

const app = new App(
  new Client({ key: apiKey, askForKey, showWait: (seconds) => showTrouble(words().waiting(seconds)) }),
);
const isResumed = await app.resume();
connectHeader(app);
offerEarlierGames(app);
offerSharing(app);

const [address, review] = [new Address(app), new ReviewPanel(app)];
const stage = new Stage(app, { play: new PlayPanel(app), analyse: new AnalysePanel(app), review });
app.views = [address, new RuleMenus(app), new MoveList(app), new Records(app, () => review.start()), stage];

if (isResumed) app.update(app.study);
else address.follow();

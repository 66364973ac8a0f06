// Puts the page together.

import { App } from "./app.js";
import { client } from "./connect.js";
import { Address } from "./views/address.js";
import { AnalysePanel } from "./views/analyse.js";
import { offerEarlierGames } from "./views/games.js";
import { connectHeader } from "./views/header.js";
import { MoveList } from "./views/moves.js";
import { PlayPanel } from "./views/play.js";
import { Records } from "./views/records.js";
import { ReviewPanel } from "./views/review.js";
import { RuleMenus } from "./views/rules.js";
import { offerSharing } from "./views/share.js";
import { Stage } from "./views/stage.js";

const app = new App(client);
const isResumed = await app.resume();
connectHeader(app);
offerEarlierGames(app);
offerSharing(app);

const [address, review] = [new Address(app), new ReviewPanel(app)];
const stage = new Stage(app, { play: new PlayPanel(app), analyse: new AnalysePanel(app), review });
app.views = [address, new RuleMenus(app), new MoveList(app), new Records(app, () => review.start()), stage];

if (isResumed) app.update(app.study);
else address.follow();

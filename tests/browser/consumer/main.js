import { overlay, play } from "pyrotick";

window.show = await play(overlay(), "confetti");

import Handlebars from "handlebars";
import { measureRenders } from "../measure-renders.ts";
import { BODY } from "../workload.ts";

// Handlebars renders text, so the one number's token goes without quotes.
const source = JSON.stringify(BODY).replace('"{{args.party_size}}"', "{{args.party_size}}");
measureRenders(Handlebars.compile(source, { knownHelpersOnly: true }));

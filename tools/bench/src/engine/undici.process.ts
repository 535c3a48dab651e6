import { Pool } from "undici";
import { apiUrl, measureRuns } from "./measure-runs.ts";
import { bookBare } from "./book-bare.ts";

const pool = new Pool(apiUrl);
measureRuns((args) => bookBare(pool, args));

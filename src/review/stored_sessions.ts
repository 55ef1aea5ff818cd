// What the commands that read the store say of it.
export { type SessionView, sessionView } from "../debate/views/views.ts";

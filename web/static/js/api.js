import { language, t } from "./i18n.js";

export class ApiError extends Error {
  constructor({ error, message, facts = {} }, status = 0) {
    super(message);
    Object.assign(this, { code: error, facts, status });
  }
}

export const url = (path) => `${path}${path.includes("?") ? "&" : "?"}lang=${language}`;
export const get = (path) => json("GET", path);
export const post = (path, body = {}) => json("POST", path, body);
export const put = (path, body) => json("PUT", path, body);
export const remove = (path) => json("DELETE", path);
export const blob = async (path) => (await request("GET", path)).blob().catch(unreachable);

async function json(method, path, body) {
  const response = await request(method, path, body);
  return response.status === 204 ? null : response.json().catch(unreachable);
}

async function request(method, path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const content = body === undefined ? {} : { headers, body: isFile ? body : JSON.stringify(body) };
  const response = await fetch(url(path), { method, ...content }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401) location.reload(); // this phone was revoked
  // What the web server turns down by itself does not come as JSON.
  const bare = { error: response.status === 413 ? "too-large" : "refused", message: t("The companion refused that.") };
  throw new ApiError(await response.json().catch(() => bare), response.status);
}

function unreachable() {
  throw new ApiError({ error: "unreachable", message: t("The companion does not answer. Is it switched on?") });
}

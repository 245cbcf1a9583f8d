// How a request reaches the program. The playground has its own in place of this file.

/**
 * @param {string} name
 * @param {object} request
 * @param {RequestInit} [options]
 */
export function send(name, request, options) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`api/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    ...options,
  });
}

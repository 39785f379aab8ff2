// A request's body, as it would travel to a server.

/** @param {string} text */
const quoted = (text) => `"${text.replace(/["\r\n\\]/g, encodeURIComponent)}"`;

/**
 * A form is written out here, since WebKit cannot read one back that holds a file.
 * @param {import("./app-worker.js").Asked} asked
 */
export async function encoded({ headers, body = "" }) {
  if (!Array.isArray(body)) return { headers, body: new TextEncoder().encode(body) };
  const boundary = crypto.randomUUID();
  const parts = body.flatMap(([name, value]) => {
    const file = typeof value === "string" ? "" : `; filename=${quoted(value.name)}`;
    const heading = `Content-Disposition: form-data; name=${quoted(name)}${file}`;
    return [`--${boundary}\r\n${heading}\r\n\r\n`, value, "\r\n"];
  });
  return {
    headers: [...headers, ["Content-Type", `multipart/form-data; boundary=${boundary}`]],
    body: await new Blob([...parts, `--${boundary}--\r\n`]).arrayBuffer(),
  };
}

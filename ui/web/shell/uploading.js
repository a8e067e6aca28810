/** Posts a reader's files to the app's own server. */

const UNSENT = "The file could not be read, or the app could not be reached. Try again.";

/**
 * @param {File[]} files
 * @param {string} session
 * @returns {Promise<[string, number][]>} Their names and sizes, by which Python parts them again.
 */
export async function postFiles(files, session) {
  const headers = { "Content-Type": "application/x-files", "X-Session": session };
  const request = { method: "POST", headers, body: new Blob(files) };
  const response = await fetch(new URL("../upload", import.meta.url), request).catch(() => null);
  if (!response?.ok) throw new Error(response ? await response.text() : UNSENT);
  return files.map(({ name, size }) => [name, size]);
}

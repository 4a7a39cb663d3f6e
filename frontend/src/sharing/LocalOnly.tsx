const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** Warns whoever is about to pass on an address that will open for nobody else. */
export function LocalOnly({ url }: { url: string }) {
  if (!LOOPBACK.includes(URL.parse(url)?.hostname ?? "")) return null;
  return (
    <p className="quiet">This address works only on this computer, until the server’s PLANLIFT_URL is set.</p>
  );
}

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** The server sends these in place of the plain files, which makes a third of the wait on a phone's network. */
const gzipped: Plugin = {
  name: "gzipped",
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each)))
      writeFileSync(join(dir!, `${name}.gz`), gzipSync(readFileSync(join(dir!, name))));
  },
};

export default defineConfig({
  base: "/static/",
  plugins: [react(), gzipped],
  build: {
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    // One style sheet under a fixed name, which the server's sign-in pages link to as well.
    cssCodeSplit: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      input: ["index.html", "shared.html"],
      output: {
        assetFileNames: ({ names }) =>
          names.some((name) => name.endsWith(".css")) ? "planlift.css" : "assets/[name]-[hash][extname]",
      },
    },
  },
});

import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The server embeds these files by name.
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
    modulePreload: false,
  },
  // For `npm run dev`, beside a running `torre serve`.
  server: { proxy: { "/api": { target: "http://127.0.0.1:8080" } } },
});

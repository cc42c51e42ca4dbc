import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../target/classes/web',
    emptyOutDir: true,
    chunkSizeWarningLimit: 900,
    reportCompressedSize: false,
  },
  server: { proxy: { '/api/': process.env.ASSAY_URL ?? 'http://127.0.0.1:8080' }, fs: { allow: ['..'] } },
  test: { include: ['src/**/*.test.ts'] },
});

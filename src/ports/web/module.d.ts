// The build gives esbuild the gzipped module under this name, and esbuild puts it in the script.
declare module "page.wasm.gz" {
  const base64: string;
  export default base64;
}
